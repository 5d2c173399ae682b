# Union-find over an array of parents, in which a root is its own parent.


cdef inline int find_root(int* parents, int member) noexcept nogil:
    while parents[member] != member:
        parents[member] = parents[parents[member]]
        member = parents[member]
    return member


cdef inline void unite(int* parents, int one, int other) noexcept nogil:
    """The least member of a set is its root."""
    one, other = find_root(parents, one), find_root(parents, other)
    parents[max(one, other)] = min(one, other)
