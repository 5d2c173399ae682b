# Moves mines until the 3BV is in a range.
#
# 3BV is the number of openings plus the number of lone cells: safe cells with no zero within a step. A move
# changes the lone cells only nearby, so moves are judged by those alone, and the openings counted afterwards.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from solver_core.kernels.arena cimport Arena, allocate
from solver_core.kernels.budget cimport OK, Ending, Meter, spend
from solver_core.kernels.grid cimport steps_from
from solver_core.kernels.repair.cuts cimport may_lay
from solver_core.kernels.repair.draft cimport Draft, flip, is_surrounded
from solver_core.kernels.streams cimport Stream, below


cdef enum:
    MOVES_PER_CELL = 4  # part of version 1

    CELL_WORK = 100  # for all the measuring that goes with one call of `steer`
    MOVE_WORK = 450


cdef struct Steering:
    Draft* draft
    uint8_t* zeros_near  # within a step of each cell
    uint8_t* flooded
    int* cells  # room for one list of cells


cdef inline bint open_steering(Steering* steering, Arena* arena, Draft* draft) noexcept nogil:
    """False if the memory ran out."""
    steering.draft = draft
    steering.zeros_near = <uint8_t*>allocate(arena, draft.grid.size)
    steering.flooded = <uint8_t*>allocate(arena, draft.grid.size)
    steering.cells = <int*>allocate(arena, draft.grid.width * draft.grid.height * sizeof(int))
    return steering.zeros_near != NULL and steering.flooded != NULL and steering.cells != NULL


cdef inline bint is_zero(const Draft* draft, int cell) noexcept nogil:
    return draft.board[cell].safe and not draft.board[cell].mined_neighbours


cdef inline bint is_lone(const Steering* steering, int cell) noexcept nogil:
    return steering.draft.board[cell].safe & (steering.zeros_near[cell] == 0)


cdef inline int measure_3bv(Steering* steering) noexcept nogil:
    """Also brings `zeros_near` up to date."""
    cdef Draft* draft = steering.draft
    cdef int cell, total = 0
    memset(steering.zeros_near, 0, draft.grid.size)
    memset(steering.flooded, False, draft.grid.size)
    for cell in range(draft.grid.size):
        if is_zero(draft, cell) and not steering.flooded[cell]:
            flood_opening(steering, cell)
            total += 1
    for cell in range(draft.grid.size):
        total += is_lone(steering, cell)
    return total


cdef inline void flood_opening(Steering* steering, int zero) noexcept nogil:
    cdef int step, near, waiting = 1
    steering.cells[0] = zero
    steering.flooded[zero] = True
    while waiting:
        waiting -= 1
        zero = steering.cells[waiting]
        count_zero(steering, zero, 1)
        for step in steps_from(&steering.draft.grid, zero)[:steering.draft.grid.degree]:
            near = zero + step
            if is_zero(steering.draft, near) and not steering.flooded[near]:
                steering.flooded[near] = True
                steering.cells[waiting] = near
                waiting += 1


cdef inline int count_zero_at(Steering* steering, int cell, int change) noexcept nogil:
    cdef int before = is_lone(steering, cell)
    steering.zeros_near[cell] += change
    return is_lone(steering, cell) - before


cdef inline int count_zero(Steering* steering, int zero, int change) noexcept nogil:
    """Records that a zero came (1) or went (-1). Returns the change in the number of lone cells."""
    cdef int step, gained = count_zero_at(steering, zero, change)
    for step in steps_from(&steering.draft.grid, zero)[:steering.draft.grid.degree]:
        gained += count_zero_at(steering, zero + step, change)
    return gained


cdef inline int count_zeros_around(Steering* steering, int cell, int change) noexcept nogil:
    cdef int step, gained = count_zero(steering, cell, change) if is_zero(steering.draft, cell) else 0
    for step in steps_from(&steering.draft.grid, cell)[:steering.draft.grid.degree]:
        if is_zero(steering.draft, cell + step):
            gained += count_zero(steering, cell + step, change)
    return gained


cdef inline int flip_and_count(Steering* steering, int cell) noexcept nogil:
    """Returns the change in the number of lone cells."""
    cdef int gained = count_zeros_around(steering, cell, -1)
    gained -= is_lone(steering, cell)
    flip(steering.draft, cell)
    gained += is_lone(steering, cell)
    return gained + count_zeros_around(steering, cell, 1)


cdef inline int list_movable(Steering* steering) noexcept nogil:
    """Lists the free mines, then the free safe cells, each in reading order. Returns how many are mines."""
    cdef Draft* draft = steering.draft
    cdef int cell, mines = 0, count = 0
    for cell in range(draft.grid.size):
        if draft.board[cell].mine and not draft.board[cell].fixed:
            steering.cells[mines] = cell
            mines += 1
    for cell in range(draft.grid.size):
        if draft.board[cell].safe and not draft.board[cell].fixed:
            steering.cells[mines + count] = cell
            count += 1
    return mines


cdef inline int miss(int three_bv, int lowest, int highest) noexcept nogil:
    return max(0, max(lowest - three_bv, three_bv - highest))


cdef inline Ending steer(
    Steering* steering, Stream* stream, Meter* meter, int lowest, int highest
) noexcept nogil:
    """Tries random moves of one mine, and keeps those that bring the 3BV nearer to the range."""
    cdef Draft* draft = steering.draft
    cdef int three_bv = measure_3bv(steering), mines = list_movable(steering), safe = draft.free_count - mines
    cdef int moves_left = MOVES_PER_CELL * draft.free_count if mines and safe else 0, gained
    cdef int* source
    cdef int* target
    cdef Ending ending = spend(meter, draft.grid.size * CELL_WORK)
    while ending == OK and moves_left and miss(three_bv, lowest, highest):
        moves_left -= 1
        ending = spend(meter, MOVE_WORK)
        source = &steering.cells[below(stream, mines)]
        target = &steering.cells[mines + below(stream, safe)]
        if is_surrounded(&draft.board[source[0]]):
            continue
        gained = flip_and_count(steering, source[0])
        if may_lay(draft, target[0]):
            gained += flip_and_count(steering, target[0])
            if miss(three_bv + gained, lowest, highest) < miss(three_bv, lowest, highest):
                three_bv += gained
                source[0], target[0] = target[0], source[0]
                continue
            flip_and_count(steering, target[0])
        flip_and_count(steering, source[0])
    return ending
