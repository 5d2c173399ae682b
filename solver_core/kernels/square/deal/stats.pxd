# Counts a layout's openings, islands and 3BV, by joining up the runs of cells in the rows of a bitboard.

from solver_core.kernels.arena cimport Arena, allocate
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.square.deal.bitboard cimport Shape, Word, block_at, count_cells, new_bitboard
from solver_core.kernels.union_find cimport find_root


cdef enum:
    STATS_WORD_WORK = 120


cdef struct Census:
    Word* zeros
    Word* lone  # the safe cells in no opening
    int* edges  # where each run of cells starts, and the bit after its end
    int* parents  # union-find over the runs
    int openings
    int three_bv


cdef inline bint open_census(Census* census, Arena* arena, const Shape* shape) noexcept nogil:
    cdef int most_runs = shape.stride // 2 * shape.height
    census.zeros = new_bitboard(arena, shape)
    census.lone = new_bitboard(arena, shape)
    census.edges = <int*>allocate(arena, 2 * most_runs * sizeof(int))
    census.parents = <int*>allocate(arena, most_runs * sizeof(int))
    return census.zeros and census.lone and census.edges and census.parents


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


cdef inline int count_groups(Census* census, const Shape* shape, const Word* cells) noexcept nogil:
    """Joins each run of cells to those that it touches in the row above. Diagonals connect."""
    cdef int* edges = census.edges
    cdef int run, other, root, first_above = 0, runs = find_runs(shape, cells, edges), groups = runs
    for run in range(runs):
        census.parents[run] = run
        while edges[2 * first_above + 1] < edges[2 * run] - shape.stride:
            first_above += 1
        other = first_above
        while other < run and edges[2 * other] <= edges[2 * run + 1] - shape.stride:
            root = find_root(census.parents, other)
            groups -= root != run
            census.parents[root] = run
            other += 1
    return groups


cdef inline void take_census(
    Census* census, const Shape* shape, const Word* mines, const Word* safe
) noexcept nogil:
    cdef int word
    for word in range(shape.words):
        census.zeros[word] = safe[word] & ~block_at(mines, 64 * word, shape.stride)
    for word in range(shape.words):
        census.lone[word] = safe[word] & ~block_at(census.zeros, 64 * word, shape.stride)
    census.openings = count_groups(census, shape, census.zeros)
    census.three_bv = census.openings + count_cells(shape, census.lone)


cdef inline int count_islands(Census* census, const Shape* shape) noexcept nogil:
    return count_groups(census, shape, census.lone)
