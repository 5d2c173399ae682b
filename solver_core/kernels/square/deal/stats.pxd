# Counts a layout's openings, islands and 3BV, by joining up the runs of cells in the rows of a bitboard.

from solver_core.kernels.arena cimport Arena, allocate
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.square.deal.bitboard cimport Shape, Word, block_at, count_cells, new_bitboard
from solver_core.kernels.union_find cimport find_root


cdef struct LayoutCounts:
    Word* zeros
    Word* lone  # the safe cells in no opening
    int* edges  # where each run of cells starts, and the bit after its end
    int* parents  # union-find over the runs
    int openings
    int three_bv


cdef inline bint open_counts(LayoutCounts* counts, Arena* arena, const Shape* shape) noexcept nogil:
    cdef int most_runs = shape.stride // 2 * shape.height
    counts.zeros = new_bitboard(arena, shape)
    counts.lone = new_bitboard(arena, shape)
    counts.edges = <int*>allocate(arena, 2 * most_runs * sizeof(int))
    counts.parents = <int*>allocate(arena, most_runs * sizeof(int))
    return counts.zeros and counts.lone and counts.edges and counts.parents


cdef inline int find_runs(const Shape* shape, const Word* cells, int* edges) noexcept nogil:
    """The bitboard's spare column ends every run within its row."""
    cdef int word, count = 0
    cdef Word changes
    for word in range(shape.words):
        changes = cells[word] ^ (cells[word] << 1 | cells[word - 1] >> 63)
        while changes:
            edges[count] = 64 * word + lowest_bit(changes)
            count += 1
            changes &= changes - 1
    return count // 2


cdef inline int count_groups(LayoutCounts* counts, const Shape* shape, const Word* cells) noexcept nogil:
    """Joins each run of cells to those that it touches in the row above. Diagonals connect."""
    cdef int* edges = counts.edges
    cdef int run, other, root, first_above = 0, runs = find_runs(shape, cells, edges), groups = runs
    for run in range(runs):
        counts.parents[run] = run
        while edges[2 * first_above + 1] < edges[2 * run] - shape.stride:
            first_above += 1
        other = first_above
        while other < run and edges[2 * other] <= edges[2 * run + 1] - shape.stride:
            root = find_root(counts.parents, other)
            groups -= root != run
            counts.parents[root] = run
            other += 1
    return groups


cdef inline void find_openings(
    LayoutCounts* counts, const Shape* shape, const Word* mines, const Word* safe
) noexcept nogil:
    cdef int word
    for word in range(shape.words):
        counts.zeros[word] = safe[word] & ~block_at(mines, 64 * word, shape.stride)
    for word in range(shape.words):
        counts.lone[word] = safe[word] & ~block_at(counts.zeros, 64 * word, shape.stride)
    counts.openings = count_groups(counts, shape, counts.zeros)
    counts.three_bv = counts.openings + count_cells(shape, counts.lone)


cdef inline int count_lone_groups(LayoutCounts* counts, const Shape* shape) noexcept nogil:
    return count_groups(counts, shape, counts.lone)
