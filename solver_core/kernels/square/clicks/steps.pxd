# What the sweep must remember between the candidates that it has decided and those that it has not.
#
# An item has a *slot*, one bit of a word, from its first candidate until its last. In a second word, a
# candidate has a slot from when a neighbour is decided until it is decided itself. A hub has one there too,
# which stands for all the candidates on its rim that have none yet.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.cells cimport MINE
from solver_core.kernels.square.clicks.puzzle cimport Candidate, Hub, Puzzle


cdef enum:
    STEP_WORK = 1500


cdef struct Arrival:  # a candidate on a hub's rim has got a slot
    uint64_t hub
    uint64_t candidate
    bint is_first


cdef struct Step:  # the decision on one candidate, in slots
    int spot
    uint64_t slot
    uint64_t neighbours  # the undecided ones
    uint64_t mines
    uint64_t units
    uint64_t ended_items
    uint64_t ended_slots
    int arrival_count
    Arrival arrivals[9 * 8]


cdef struct Front:
    Puzzle* puzzle  # a decided candidate leaves its `candidate_at`
    uint8_t* item_slot_at  # by spot: the slot's number plus one, or 0
    bint overflowed
    uint64_t items
    uint64_t mines
    int item_spots[64]
    uint64_t candidates
    uint64_t hubs
    Candidate* candidate_in[64]
    Hub* hub_in[64]
    # For comparing states:
    uint64_t implied[64]  # by item: the items that each of its undecided candidates touches
    uint64_t touched[64]  # by candidate: its items
    uint64_t linked[64]  # by candidate or hub: those that are in its group if both are chorded


cdef inline void open_front(Front* front, Puzzle* puzzle, uint8_t* item_slot_at) noexcept nogil:
    memset(front, 0, sizeof(Front))
    front.puzzle, front.item_slot_at = puzzle, item_slot_at


cdef inline int free_slot(Front* front, uint64_t taken) noexcept nogil:
    front.overflowed |= ~taken == 0
    return lowest_bit(~taken | 1ULL << 63)


cdef inline uint64_t slot_of_candidate(Front* front, Step* step, Candidate* candidate) noexcept nogil:
    cdef int slot, index
    cdef Hub* hub
    if candidate.slot:
        return candidate.slot
    slot = free_slot(front, front.candidates | front.hubs)
    candidate.slot = 1ULL << slot
    front.candidate_in[slot] = candidate
    front.candidates |= candidate.slot
    for index in range(candidate.hub_count):
        hub = candidate.hubs[index]
        step.arrivals[step.arrival_count].is_first = not hub.slot
        if not hub.slot:
            slot = free_slot(front, front.candidates | front.hubs)
            hub.slot = 1ULL << slot
            front.hub_in[slot] = hub
            front.hubs |= hub.slot
        step.arrivals[step.arrival_count].hub = hub.slot
        step.arrivals[step.arrival_count].candidate = candidate.slot
        step.arrival_count += 1
        hub.rim |= candidate.slot
        hub.waiting -= 1
        if not hub.waiting:
            step.ended_slots |= hub.slot
            hub.slot = 0
    return candidate.slot


cdef inline void touch_item(Front* front, Step* step, int spot) noexcept nogil:
    cdef bint is_last = True
    cdef int slot, side
    cdef Candidate* other
    if not front.item_slot_at[spot]:
        front.item_slot_at[spot] = 1 + free_slot(front, front.items)
    slot = front.item_slot_at[spot] - 1
    front.items |= 1ULL << slot
    front.item_spots[slot] = spot
    if front.puzzle.field.numbers[spot] == MINE:
        step.mines |= 1ULL << slot
    else:
        step.units |= 1ULL << slot
    for side in range(9):
        other = front.puzzle.candidate_at[spot + front.puzzle.field.around[side]]
        if other != NULL:
            other.item_slots |= 1ULL << slot
            is_last = False
    if is_last:
        step.ended_items |= 1ULL << slot


cdef inline void relate_items(Front* front) noexcept nogil:
    cdef uint64_t rest = front.items
    cdef int slot, side
    cdef const Candidate* other
    while rest:
        slot = lowest_bit(rest)
        rest &= rest - 1
        front.implied[slot] = front.items
        for side in range(9):
            other = front.puzzle.candidate_at[front.item_spots[slot] + front.puzzle.field.around[side]]
            if other != NULL:
                front.implied[slot] &= other.item_slots


cdef inline void relate_candidates(Front* front) noexcept nogil:
    cdef uint64_t rest = front.candidates | front.hubs
    cdef int slot, side, index
    cdef const Candidate* candidate
    cdef const Candidate* other
    while rest:
        slot = lowest_bit(rest)
        rest &= rest - 1
        if front.hubs >> slot & 1:
            front.touched[slot], front.linked[slot] = 0, front.hub_in[slot].rim
            continue
        candidate = front.candidate_in[slot]
        front.touched[slot], front.linked[slot] = candidate.item_slots, 0
        for side in range(8):
            other = front.puzzle.candidate_at[candidate.spot + front.puzzle.field.around[side]]
            if other != NULL:
                front.linked[slot] |= other.slot
        for index in range(candidate.hub_count):
            front.linked[slot] |= candidate.hubs[index].rim | candidate.hubs[index].slot


cdef inline bint advance(Front* front, Candidate* candidate, Step* step) noexcept nogil:
    """Moves the front past a candidate, and describes that step. False if the slots have run out."""
    cdef int side, near, index
    front.puzzle.candidate_at[candidate.spot] = NULL
    step.spot, step.arrival_count = candidate.spot, 0
    step.neighbours = step.mines = step.units = step.ended_items = step.ended_slots = 0
    step.slot = slot_of_candidate(front, step, candidate)
    for side in range(9):
        near = candidate.spot + front.puzzle.field.around[side]
        if front.puzzle.candidate_at[near] != NULL:
            step.neighbours |= slot_of_candidate(front, step, front.puzzle.candidate_at[near])
        if front.puzzle.is_item[near]:
            touch_item(front, step, near)
    if front.overflowed:
        return False
    for index in range(candidate.hub_count):
        candidate.hubs[index].rim &= ~step.slot
    step.ended_slots |= step.slot
    front.candidates &= ~step.ended_slots
    front.hubs &= ~step.ended_slots
    front.items &= ~step.ended_items
    front.mines = (front.mines | step.mines) & front.items
    relate_items(front)
    relate_candidates(front)
    return True
