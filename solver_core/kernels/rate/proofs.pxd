# Whether a few clues are enough to prove a cell, with the layout known.
#
# Some clues prove a cell unless there is a *counterexample*: a way to flip that cell, and others, which
# leaves their numbers as they are. A counterexample breaks some other clues, and any proof must cite one of
# those. So the search starts with no clue, finds a counterexample, and tries each clue that it breaks. That
# looks at a few dozen sets of clues where there are thousands.

from libc.stdint cimport int8_t, int64_t, uint8_t

from solver_core.kernels.arena cimport Arena, allocate_zeroed
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.exact.knowledge cimport Knowledge
from solver_core.kernels.grid cimport (
    MOST_NEIGHBOURS, Around, Grid, around_in_table, around_square, is_square, steps_from,
)


cdef enum:
    MOST_CITED = 4
    MOST_FLIPPED = MOST_NEIGHBOURS * MOST_CITED + 1
    MOST_BROKEN = MOST_NEIGHBOURS * MOST_FLIPPED


cdef struct Prover:
    const Knowledge* known
    const uint8_t* mines  # by spot, as are the next two, which are all zero between searches
    int8_t* surplus  # the mines that the flips have added around a clue
    uint8_t* tried  # a cell that may not be flipped again, or a clue that may not be cited again
    int cited[MOST_CITED]
    int cited_count
    int flipped[MOST_FLIPPED]
    int flipped_count
    int64_t flips  # for the Meter


cdef struct Broken:
    int clues[MOST_BROKEN]
    int count


cdef inline bint open_prover(
    Prover* prover, Arena* arena, const Knowledge* known, const uint8_t* mines
) noexcept nogil:
    """False if the memory ran out."""
    prover.known, prover.mines = known, mines
    prover.cited_count = prover.flipped_count = prover.flips = 0
    prover.surplus = <int8_t*>allocate_zeroed(arena, known.grid.size)
    prover.tried = <uint8_t*>allocate_zeroed(arena, known.grid.size)
    return prover.surplus != NULL and prover.tried != NULL


cdef inline bint has_proof(Prover* prover, int spot, int most_clues) noexcept nogil:
    """Whether so many clues or fewer prove this undecided cell. They must be at most MOST_CITED."""
    flip(prover, spot)
    cdef bint proved = cite_more(prover, most_clues)
    unflip(prover)
    prover.tried[spot] = False
    return proved


cdef inline bint cite_more(Prover* prover, int most_clues) noexcept nogil:
    cdef Broken broken
    cdef bint proved = False
    cdef int index, count = 0
    broken.count = 0
    if not find_counterexample(prover, &broken if prover.cited_count < most_clues else NULL):
        return True
    for index in range(broken.count):
        if not prover.tried[broken.clues[index]] and not proved:
            broken.clues[count] = prover.cited[prover.cited_count] = broken.clues[index]
            prover.tried[broken.clues[count]] = True
            count += 1
            prover.cited_count += 1
            proved = cite_more(prover, most_clues)
            prover.cited_count -= 1
    for index in range(count):
        prover.tried[broken.clues[index]] = False
    return proved


cdef inline bint find_counterexample(Prover* prover, Broken* broken) noexcept nogil:
    """Looks for more flips that restore every cited clue. Lists what they break, and undoes them."""
    cdef int index, spot, clue = 0, count = 0
    cdef int spots[<int>MOST_NEIGHBOURS]
    cdef bint found = False
    for index in range(prover.cited_count):
        if prover.surplus[prover.cited[index]]:
            clue = prover.cited[index]
    if not clue:
        if broken != NULL:
            list_broken(prover, broken)
        return True
    cdef unsigned cells = prover.known.undecided[clue]
    while cells and not found:
        spot = clue + steps_from(&prover.known.grid, clue)[lowest_bit(cells)]
        cells &= cells - 1
        if not prover.tried[spot] and prover.mines[spot] == (prover.surplus[clue] > 0):
            spots[count] = spot
            count += 1
            flip(prover, spot)
            found = find_counterexample(prover, broken)
            unflip(prover)
    for index in range(count):
        prover.tried[spots[index]] = False
    return found


cdef inline void list_broken(const Prover* prover, Broken* broken) noexcept nogil:
    cdef int index, step, clue
    for index in range(prover.flipped_count):
        for step in steps_from(&prover.known.grid, prover.flipped[index])[:prover.known.grid.degree]:
            clue = prover.flipped[index] + step
            broken.clues[broken.count] = clue
            broken.count += (prover.known.undecided[clue] != 0) & (prover.surplus[clue] != 0)


cdef inline void flip(Prover* prover, int spot) noexcept nogil:
    prover.flipped[prover.flipped_count] = spot
    prover.flipped_count += 1
    prover.tried[spot] = True
    prover.flips += 1
    add_surplus(prover, spot, -1 if prover.mines[spot] else 1)


cdef inline void unflip(Prover* prover) noexcept nogil:
    """Takes back the latest flip. The cell stays tried."""
    prover.flipped_count -= 1
    cdef int spot = prover.flipped[prover.flipped_count]
    add_surplus(prover, spot, 1 if prover.mines[spot] else -1)


cdef inline void add_surplus(Prover* prover, int spot, int change) noexcept nogil:
    cdef const Grid* grid = &prover.known.grid
    if is_square(grid):
        add_around(prover.surplus + spot, around_square(grid), change)
    else:
        add_around(prover.surplus + spot, around_in_table(grid, spot), change)


cdef inline void add_around(int8_t* centre, Around around, int change) noexcept nogil:
    cdef int slot
    for slot in range(around.count):
        centre[around.steps[slot]] += change
