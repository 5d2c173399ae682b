# Whether a new mine would part the safe cells. While none does, none is walled off from the first click.

from libc.stdint cimport uint64_t

from solver_core.kernels.budget cimport OK, spend
from solver_core.kernels.clues cimport room_in
from solver_core.kernels.grid cimport MOST_NEIGHBOURS, is_square, steps_from
from solver_core.kernels.repair.draft cimport MARGIN, Draft, DraftCell, would_bury
from solver_core.kernels.union_find cimport find_root

cdef enum:
    MOST_CELLS_SEARCHED = 1024  # part of version 1

    STEP_WORK = 4


cdef inline bint may_lay(const Draft* draft, int cell) noexcept nogil:
    return (draft.may_bury or not would_bury(draft, cell)) and not would_cut(draft, cell)


cdef inline bint would_cut(const Draft* draft, int cell) noexcept nogil:
    return cuts_window(draft, cell) if is_square(&draft.grid) else cuts_nearby(draft, cell)


cdef inline uint64_t spread(uint64_t window) noexcept nogil:
    """A window is 7 rows of 7 cells, a byte a row. This adds every neighbour; the caller trims it."""
    window |= window << 1 | window >> 1
    return window | window << 8 | window >> 8


cdef inline bint cuts_window(const Draft* draft, int cell) noexcept nogil:
    """Would a mine here part its safe neighbours, going by safe cells of the 7x7 around it?"""
    cdef const DraftCell* here = &draft.board[cell]
    if room_in(here.neighbours & ~here.mined_neighbours) >= 7:
        return False  # a ring with one gap still holds together
    cdef uint64_t centre = 1ULL << (8 * MARGIN + MARGIN), safe = 0
    cdef int x, y
    for y in range(2 * MARGIN + 1):
        for x in range(2 * MARGIN + 1):
            safe |= <uint64_t>here[(y - MARGIN) * draft.grid.stride + x - MARGIN].safe << (8 * y + x)
    safe &= ~centre
    cdef uint64_t wanted = spread(centre) & safe, reached = wanted & -wanted, before = 0
    while reached != before and wanted & ~reached:
        before = reached
        reached = spread(reached) & safe
    return wanted & ~reached != 0


cdef inline bint cuts_nearby(const Draft* draft, int cell) noexcept nogil:
    """Would it part them, going by the nearest safe cells? A search spreads from each at once, until all
    have met or some have run out of cells. Either mostly happens within a step or two."""
    cdef int parents[<int>MOST_NEIGHBOURS + 1]
    cdef int pending[<int>MOST_NEIGHBOURS + 1]  # of each group of searches: its cells still to spread from
    cdef int step, spot, near, other, group = 0, done = 0, count = 0, degree = draft.grid.degree
    if spend(draft.meter, 0) != OK:
        return True  # The caller will stop at its next poll, and need not search until then.
    for step in steps_from(&draft.grid, cell)[:degree]:
        if draft.board[cell + step].safe:
            draft.queue[count] = cell + step
            count += 1
            parents[count], pending[count], draft.labels[cell + step] = count, 1, count
    cdef int groups = count
    while groups > 1 and done < MOST_CELLS_SEARCHED and (done == 0 or pending[group]):
        spot = draft.queue[done]
        done += 1
        group = find_root(parents, draft.labels[spot])
        pending[group] -= 1
        for step in steps_from(&draft.grid, spot)[:degree]:
            near = spot + step
            if draft.labels[near]:
                other = find_root(parents, draft.labels[near])
                if other != group:
                    parents[other] = group
                    pending[group] += pending[other]
                    groups -= 1
            elif draft.board[near].safe and near != cell:
                draft.labels[near], draft.queue[count] = group, near
                pending[group] += 1
                count += 1
    for spot in draft.queue[:count]:
        draft.labels[spot] = 0
    spend(draft.meter, STEP_WORK * degree * done)
    return groups > 1
