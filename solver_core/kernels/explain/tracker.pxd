# A tracker is `Knowledge` that tracks which clues have changed, so that deductions can be found one at a
# time, in the order that a person would find them.
#
# A clue that changes joins one worklist for each kind of search, and a search looks at nothing else: all of
# them together take time in proportion to the cells decided. Clues and cells are spots of the knowledge.

from libc.stdint cimport uint8_t

from solver_core.kernels.arena cimport Arena, allocate, allocate_zeroed
from solver_core.kernels.budget cimport OUT_OF_MEMORY, Ending
from solver_core.kernels.exact.knowledge cimport Knowledge, Stack, open_knowledge, pop, pop_changed, push
from solver_core.kernels.grid cimport Around, Grid, around_of, steps_from


cdef enum Search:
    SINGLES
    WALLS
    ADJACENT_PAIRS
    PAIRS
    COMPONENTS
    SEARCHES


cdef enum:
    EVERY_SEARCH = 0x1F
    ON_ANY_GRID = 0x19  # all but WALLS and ADJACENT_PAIRS, which look for the named patterns of squares
    CHANGED = 0x20  # since its component was last examined
    GATHERED = 0x40


cdef struct Tracker:
    Knowledge known
    uint8_t* marks  # a bit for each worklist that holds the clue, CHANGED and GATHERED
    uint8_t searches  # a bit for each worklist in use
    Stack worklists[<int>SEARCHES]


cdef inline Ending open_tracker(
    Tracker* tracker, Arena* arena, const Grid* grid, int searches
) noexcept nogil:
    """The tracker must be zeroed."""
    cdef Ending ending = open_knowledge(&tracker.known, arena, grid)
    cdef int search
    tracker.searches = searches
    for search in range(<int>SEARCHES):
        if searches >> search & 1:
            tracker.worklists[search].spots = <int*>allocate(arena, grid.width * grid.height * sizeof(int))
            if tracker.worklists[search].spots == NULL:
                return OUT_OF_MEMORY
    tracker.marks = <uint8_t*>allocate_zeroed(arena, tracker.known.grid.size)
    return OUT_OF_MEMORY if tracker.marks == NULL else ending


cdef inline void enlist(Tracker* tracker, int clue) noexcept nogil:
    cdef int search, missing = tracker.searches & ~tracker.marks[clue]
    for search in range(<int>SEARCHES):
        if missing >> search & 1:
            push(&tracker.worklists[search], clue)
    tracker.marks[clue] |= tracker.searches | CHANGED


cdef inline void enlist_changed(Tracker* tracker) noexcept nogil:
    """Must follow each change to the knowledge. The top left of the changed clues is then the newest."""
    while tracker.known.for_single.count:
        enlist(tracker, pop_changed(&tracker.known))


cdef inline int newest(const Tracker* tracker, int search) noexcept nogil:
    """Taking the newest clue first keeps the reasoning in one place, as a person would."""
    return tracker.worklists[search].spots[tracker.worklists[search].count - 1]


cdef inline int drop_newest(Tracker* tracker, int search) noexcept nogil:
    cdef int clue = pop(&tracker.worklists[search])
    tracker.marks[clue] &= ~(1 << search)
    return clue


cdef inline int gather_around(Tracker* tracker, int cell, int* clues, int count) noexcept nogil:
    cdef Around around = around_of(&tracker.known.grid, cell)
    cdef int slot, clue
    for slot in range(around.count - 1, -1, -1):
        clue = cell + around.steps[slot]
        if tracker.known.undecided[clue] & around.reverses[slot] and not tracker.marks[clue] & GATHERED:
            tracker.marks[clue] |= GATHERED
            clues[count] = clue
            count += 1
    return count


cdef inline int gather_nearest(Tracker* tracker, int start, int limit, int* clues) noexcept nogil:
    """Lists up to `limit` clues of the component of a clue or an undecided cell, nearest first."""
    cdef const int* steps
    cdef int i, count = 1, done = 0
    if tracker.known.undecided[start]:
        clues[0] = start
        tracker.marks[start] |= GATHERED
    else:
        count = gather_around(tracker, start, clues, 0)
    while done < count < limit:
        steps = steps_from(&tracker.known.grid, clues[done])
        for i in range(tracker.known.grid.degree):
            if tracker.known.undecided[clues[done]] >> i & 1:
                count = gather_around(tracker, clues[done] + steps[i], clues, count)
        done += 1
    for i in range(count):
        tracker.marks[clues[i]] &= ~GATHERED
    return min(count, limit)


cdef inline int gather_changed_component(Tracker* tracker, int* clues) noexcept nogil:
    """Lists the clues of a component that has changed since it was last listed; none if there is none."""
    cdef int i, clue, count
    while tracker.worklists[<int>COMPONENTS].count:
        clue = drop_newest(tracker, COMPONENTS)
        if tracker.known.undecided[clue] and tracker.marks[clue] & CHANGED:
            count = gather_nearest(tracker, clue, tracker.known.grid.size, clues)
            for i in range(count):
                tracker.marks[clues[i]] &= ~CHANGED
            return count
    return 0
