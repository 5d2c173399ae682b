# A state of the sweep, which is one choice of chords among the candidates so far; and when a rival state
# *dominates* it, by being sure to end with no more clicks.
#
# A flag is paid for when it is placed, and a lone number when its last candidate has left it closed. A group
# is paid for when it begins, and a click is refunded whenever two groups join. So an item that a state *has*,
# flagged or open, can only save clicks later, and so can a group.
#
# Whatever is chosen later, a state gains on a rival by no more than:
#
# - one for each item that only it has;
# - for each of its groups, the most unlinked candidates that the group reaches and the rival's do not. Each
#   of the rival's groups is set against one group only, but several may be set against the same one, because
#   to join them beforehand could only lose refunds.
#
# Some of these gains exclude each other. A flag, a group's reach and a lone number that only the rival has
# opened all favour the state if a later chord touches them. A lone number that only the state has opened, and
# a flag that only the rival has, favour it if none does. Where a chord on the first kind must touch the
# second, the two are worth one less together.

from libc.stdint cimport uint64_t

from solver_core.kernels.bits cimport count_bits, lowest_bit
from solver_core.kernels.square.clicks.steps cimport Front, Step


cdef enum:
    MOST_GROUPS = 20


cdef struct Trail:  # a state's chords, latest first
    int spot
    Trail* earlier


cdef struct State:
    uint64_t has
    int clicks
    int group_count
    Trail* trail
    bint chords_here  # the trail is extended only if the state is kept
    uint64_t groups[MOST_GROUPS]  # the slots that each reaches


cdef inline void add_group(State* state, uint64_t reach) noexcept nogil:
    state.groups[state.group_count] = reach
    state.group_count += reach != 0


cdef inline void meet_hubs(State* state, const Step* step) noexcept nogil:
    """Needs room for a group for each hub that is new. A hub's own click is the same in every state."""
    cdef int index, group
    for index in range(step.arrival_count):
        if step.arrivals[index].is_first:
            add_group(state, step.arrivals[index].hub)
        for group in range(state.group_count):
            if state.groups[group] & step.arrivals[index].hub:
                state.groups[group] |= step.arrivals[index].candidate


cdef inline void skip(const State* state, const Step* step, State* after) noexcept nogil:
    cdef int group
    after.clicks = state.clicks + count_bits(step.ended_items & step.units & ~state.has)
    after.has = state.has & ~step.ended_items
    after.trail, after.chords_here, after.group_count = state.trail, False, 0
    for group in range(state.group_count):
        add_group(after, state.groups[group] & ~step.ended_slots)


cdef inline void chord(const State* state, const Step* step, State* after) noexcept nogil:
    """Needs room for one more group."""
    cdef uint64_t reach = step.neighbours
    cdef int group
    after.clicks = state.clicks + 2 + count_bits(step.mines & ~state.has)
    after.has = (state.has | step.mines | step.units) & ~step.ended_items
    after.trail, after.chords_here, after.group_count = state.trail, True, 0
    for group in range(state.group_count):
        if state.groups[group] & step.slot:
            reach |= state.groups[group]
            after.clicks -= 1
        else:
            add_group(after, state.groups[group] & ~step.ended_slots)
    add_group(after, reach & ~step.ended_slots)


cdef inline int count_unlinked(const Front* front, uint64_t slots) noexcept nogil:
    """No fewer than the groups that later chords in these slots can be in: the cliques that cover them."""
    cdef uint64_t clique
    cdef int count = 0, slot
    while slots:
        clique = slots
        count += 1
        while clique:
            slot = lowest_bit(clique)
            slots &= ~(1ULL << slot)
            clique &= slots & front.linked[slot]
    return count


cdef inline bint dominates(const Front* front, const State* rival, const State* state) noexcept nogil:
    """True only if the rival ends with no more clicks than the state, whatever is chosen later."""
    cdef int lead = state.clicks - rival.clicks - count_bits(state.has & ~rival.has), group, other
    cdef uint64_t differing = state.has ^ rival.has, if_untouched = differing & (state.has ^ front.mines)
    cdef uint64_t if_touched = differing & ~if_untouched, excluded, reach
    cdef unsigned int used = 0
    while if_touched:
        excluded = if_untouched & front.implied[lowest_bit(if_touched)]
        if_touched &= if_touched - 1
        if_untouched ^= excluded & -excluded
        lead += excluded != 0
    for group in range(state.group_count):
        if lead < 0:
            return False
        reach = state.groups[group]
        for other in range(rival.group_count):
            if rival.groups[other] & reach and not used >> other & 1:
                reach &= ~rival.groups[other]
                used |= 1 << other
        if reach:
            lead -= count_unlinked(front, reach)
            excluded = if_untouched
            while reach:
                excluded &= front.touched[lowest_bit(reach)]
                reach &= reach - 1
            if_untouched ^= excluded & -excluded
            lead += excluded != 0
    return lead >= 0
