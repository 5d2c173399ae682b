# The best choice among some candidates: decide each in turn, and keep the states that no other dominates.
#
# States are tried likeliest first, and each is compared only with those that were kept before it. Any
# comparison may be left out, since that only keeps a state too many.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from solver_core.kernels.arena cimport Arena, allocate
from solver_core.kernels.bits cimport count_bits
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, TOO_LARGE, Ending, spend
from solver_core.kernels.square.clicks.puzzle cimport Candidate
from solver_core.kernels.square.clicks.states cimport (
    MOST_GROUPS, State, Trail, chord, dominates, meet_hubs, skip,
)
from solver_core.kernels.square.clicks.steps cimport STEP_WORK, Front, Step, advance


cdef enum:
    MOST_STATES = 8192
    RANKS = 64
    LIKELY_EXCLUSIONS = 1  # a rival that needs more to dominate a state gets no full test
    STATE_WORK = 60
    QUICK_TEST_WORK = 3
    FULL_TEST_WORK = 35


cdef struct Kept:  # with copies of what the quick test reads, side by side
    uint64_t lacks
    int clicks
    State* state


cdef struct Sweep:
    Arena* arena
    State* children
    State* parents
    int* priorities  # by child
    int* order
    Kept* kept
    int count


cdef inline bint open_sweep(Sweep* sweep, Arena* arena) noexcept nogil:
    sweep.arena = arena
    sweep.children = <State*>allocate(arena, 2 * MOST_STATES * sizeof(State))
    sweep.parents = <State*>allocate(arena, 2 * MOST_STATES * sizeof(State))
    sweep.priorities = <int*>allocate(arena, 2 * MOST_STATES * sizeof(int))
    sweep.order = <int*>allocate(arena, 2 * MOST_STATES * sizeof(int))
    sweep.kept = <Kept*>allocate(arena, MOST_STATES * sizeof(Kept))
    return sweep.children and sweep.parents and sweep.priorities and sweep.order and sweep.kept


cdef inline Ending branch(Sweep* sweep, const Step* step) noexcept nogil:
    cdef int index, new_groups = 1
    cdef State* state
    for index in range(step.arrival_count):
        new_groups += step.arrivals[index].is_first
    sweep.parents, sweep.children = sweep.children, sweep.parents
    for index in range(sweep.count):
        state = sweep.kept[index].state
        if state.group_count + new_groups > MOST_GROUPS:
            return TOO_LARGE
        meet_hubs(state, step)
        skip(state, step, sweep.children + 2 * index)
        chord(state, step, sweep.children + 2 * index + 1)
    return spend(sweep.arena.meter, STEP_WORK + 2 * STATE_WORK * sweep.count)


cdef inline void sort_children(Sweep* sweep, int count) noexcept nogil:
    """By their clicks, less half a click for each item and each group."""
    cdef int starts[RANKS + 1]
    cdef int index, least = 1 << 30
    cdef const State* child
    for index in range(count):
        child = sweep.children + index
        sweep.priorities[index] = 2 * child.clicks - count_bits(child.has) - child.group_count
        least = min(least, sweep.priorities[index])
    memset(starts, 0, sizeof(starts))
    for index in range(count):
        sweep.priorities[index] = min(sweep.priorities[index] - least, RANKS - 1)
        starts[sweep.priorities[index] + 1] += 1
    for index in range(RANKS):
        starts[index + 1] += starts[index]
    for index in range(count):
        sweep.order[starts[sweep.priorities[index]]] = index
        starts[sweep.priorities[index]] += 1


cdef inline bint is_dominated(
    const Sweep* sweep, const Front* front, const State* state, int64_t* work
) noexcept nogil:
    cdef int index, most = state.clicks + LIKELY_EXCLUSIONS
    for index in range(sweep.count - 1, -1, -1):
        work[0] += QUICK_TEST_WORK
        if sweep.kept[index].clicks + count_bits(state.has & sweep.kept[index].lacks) <= most:
            work[0] += FULL_TEST_WORK
            if dominates(front, sweep.kept[index].state, state):
                return True
    return False


cdef inline Ending keep(Sweep* sweep, State* state, int spot) noexcept nogil:
    cdef Trail* trail
    if sweep.count == MOST_STATES:
        return TOO_LARGE
    if state.chords_here:
        trail = <Trail*>allocate(sweep.arena, sizeof(Trail))
        if trail == NULL:
            return OUT_OF_MEMORY
        trail[0] = Trail(spot, state.trail)
        state.trail = trail
    sweep.kept[sweep.count] = Kept(~state.has, state.clicks, state)
    sweep.count += 1
    return OK


cdef inline Ending prune(Sweep* sweep, const Front* front, int spot) noexcept nogil:
    cdef int index, children = 2 * sweep.count
    cdef int64_t work
    cdef State* state
    cdef Ending ending
    sort_children(sweep, children)
    sweep.count = 0
    for index in range(children):
        state, work = sweep.children + sweep.order[index], 0
        ending = OK if is_dominated(sweep, front, state, &work) else keep(sweep, state, spot)
        if ending == OK:
            ending = spend(sweep.arena.meter, work)
        if ending != OK:
            return ending
    return OK


cdef inline Ending choose_chords(
    Sweep* sweep, Front* front, Candidate** candidates, int count, uint8_t* chorded
) noexcept nogil:
    """Marks the best chords among candidates that share no item with any other, and touch none."""
    cdef Step step
    cdef Trail* trail
    cdef Ending ending
    cdef int index, hub
    for index in range(count):
        for hub in range(candidates[index].hub_count):
            candidates[index].hubs[hub].waiting += 1
    sweep.count = 0
    keep(sweep, <State*>memset(sweep.children, 0, sizeof(State)), 0)
    for index in range(count):
        ending = branch(sweep, &step) if advance(front, candidates[index], &step) else TOO_LARGE
        if ending == OK:
            ending = prune(sweep, front, step.spot)
        if ending != OK:
            return ending
    trail = sweep.kept[0].state.trail  # Nothing is left to differ in, so only the cheapest was kept.
    while trail != NULL:
        chorded[trail.spot] = True
        trail = trail.earlier
    return OK
