# Joins the tables of a component into its circuit. narrow_joins.pyx and wide_joins.pyx each compile this for
# one kind of state.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.budget cimport INCONSISTENT, OK, OUT_OF_MEMORY, spend
from solver_core.kernels.clues cimport room_in
from solver_core.kernels.exact.decomposition cimport END, Bucket
from solver_core.kernels.exact.frontier cimport Box, Clue
from solver_core.kernels.exact.series cimport Circuit, Join, Series

cdef extern from "exact/states.h" nogil:
    ctypedef uint64_t State
    const int LANE_BITS
    const State NO_LANES
    const State LANE_ONES
    State one_in_lane(int slot)
    bint any_lane(State state)
    uint64_t folded(State state)

cdef extern from *:
    const uint64_t GOLDEN_RATIO "0x9E3779B97F4A7C15ULL"
    const int FULL_LANE "((1 << LANE_BITS) - 1)"
    const State TOPS "(LANE_ONES << (LANE_BITS - 1))"
    const State BELOW_TOPS "((LANE_ONES << (LANE_BITS - 1)) - LANE_ONES)"

cdef enum:
    SMALL_TABLE = 12  # with more states than this on both sides, a join looks partners up by a hash
    WORK_PER_PAIR = 4
    WORK_PER_JOIN = 25


# All but the first two fields are packed like a state: a lane for each open clue.
cdef struct Table:
    uint32_t first_state
    uint32_t state_count  # 0 for the table of no boxes
    State need
    State cells
    State covered  # the cells that are in the table's boxes


# Adding these to the sum of two states tests all the clues at once, by the top bit of each lane.
cdef struct Limits:
    State too_many
    State enough
    State still_open


cdef struct Builder:
    Arena* scratch
    State* keys  # of every state so far
    Join* joins
    size_t state_count
    size_t join_count
    size_t state_room
    size_t join_room
    # From a key to its state in the table being built. Earlier tables' states count as empty places,
    # so it is never cleared.
    uint32_t* index
    int index_bits
    uint32_t first_new_state


cdef inline size_t place_of(State key, int bits) noexcept nogil:
    return (folded(key) * GOLDEN_RATIO) >> (64 - bits)


cdef inline uint32_t* find_state(const Builder* builder, State key) noexcept nogil:
    cdef size_t place = place_of(key, builder.index_bits)
    cdef const uint32_t* index = builder.index
    while index[place] >= builder.first_new_state and any_lane(builder.keys[index[place]] ^ key):
        place = (place + 1) & ((<size_t>1 << builder.index_bits) - 1)
    return builder.index + place


cdef void* enlarged(Arena* arena, const void* old, size_t used, size_t size) noexcept nogil:
    cdef void* block = allocate(arena, size)
    return block if block == NULL or used == 0 else memcpy(block, old, used)


cdef bint make_room(Builder* builder, size_t more) noexcept nogil:
    """For that many more states and joins."""
    cdef size_t state, wanted = 2 * (builder.state_count - builder.first_new_state + more)
    if builder.state_count + more > builder.state_room:
        builder.state_room = 2 * (builder.state_count + more)
        builder.keys = <State*>enlarged(
            builder.scratch,
            builder.keys,
            builder.state_count * sizeof(State),
            builder.state_room * sizeof(State),
        )
    if builder.join_count + more > builder.join_room:
        builder.join_room = 2 * (builder.join_count + more)
        builder.joins = <Join*>enlarged(
            builder.scratch,
            builder.joins,
            builder.join_count * sizeof(Join),
            builder.join_room * sizeof(Join),
        )
    if builder.keys == NULL or builder.joins == NULL:
        return False
    if wanted > <size_t>1 << builder.index_bits:
        while wanted > <size_t>1 << builder.index_bits:
            builder.index_bits += 1
        builder.index = <uint32_t*>allocate_zeroed(builder.scratch, sizeof(uint32_t) << builder.index_bits)
        if builder.index == NULL:
            return False
        for state in range(builder.first_new_state, builder.state_count):
            find_state(builder, builder.keys[state])[0] = state
    return True


cdef inline void try_pair(Builder* builder, Limits limits, uint32_t left, uint32_t right) noexcept nogil:
    cdef State supplied = builder.keys[left] + builder.keys[right]
    if any_lane(((supplied + limits.too_many) | ~(supplied + limits.enough)) & TOPS):
        return
    cdef State key = supplied & limits.still_open
    cdef uint32_t* state = find_state(builder, key)
    if state[0] < builder.first_new_state:
        state[0] = builder.state_count
        builder.keys[builder.state_count] = key
        builder.state_count += 1
    builder.joins[builder.join_count] = Join(left, right, state[0])
    builder.join_count += 1


cdef Ending try_all_pairs(Builder* builder, Limits limits, Table larger, Table smaller) noexcept nogil:
    cdef uint32_t left, right
    if not make_room(builder, <size_t>larger.state_count * smaller.state_count):
        return OUT_OF_MEMORY
    for left in range(larger.first_state, larger.first_state + larger.state_count):
        for right in range(smaller.first_state, smaller.first_state + smaller.state_count):
            try_pair(builder, limits, left, right)
    return spend(builder.scratch.meter, WORK_PER_PAIR * <size_t>larger.state_count * smaller.state_count)


cdef Ending try_matching_pairs(
    Builder* builder, Limits limits, Table larger, Table smaller, State need
) noexcept nogil:
    """A hash join: a clue that closes must get exactly its need, which fixes what the partner supplies."""
    cdef State closing = ~limits.still_open
    cdef uint32_t left, partner
    cdef size_t place, tried
    cdef int bits = 1
    cdef Ending ending
    while <uint32_t>1 << bits < smaller.state_count:
        bits += 1
    # Chains of partners, counted from 1.
    cdef uint32_t* first = <uint32_t*>allocate_zeroed(builder.scratch, sizeof(uint32_t) << bits)
    cdef uint32_t* after = <uint32_t*>allocate(builder.scratch, smaller.state_count * sizeof(uint32_t))
    if first == NULL or after == NULL:
        return OUT_OF_MEMORY
    for partner in range(smaller.state_count):
        place = place_of(builder.keys[smaller.first_state + partner] & closing, bits)
        after[partner] = first[place]
        first[place] = partner + 1

    for left in range(larger.first_state, larger.first_state + larger.state_count):
        if not make_room(builder, smaller.state_count):
            return OUT_OF_MEMORY
        partner = first[place_of((need - builder.keys[left]) & closing, bits)]
        tried = 1
        while partner:
            try_pair(builder, limits, left, smaller.first_state + partner - 1)
            partner = after[partner - 1]
            tried += 1
        ending = spend(builder.scratch.meter, WORK_PER_PAIR * tried)
        if ending != OK:
            return ending
    return OK


cdef Ending absorb(Builder* builder, Table* table, Table other) noexcept nogil:
    """Makes `table` cover the boxes of `other` too."""
    if other.state_count == 0:
        return OK
    if table.state_count == 0:
        table[0] = other
        return OK
    cdef Table larger = table[0] if table.state_count >= other.state_count else other
    cdef Table smaller = other if table.state_count >= other.state_count else table[0]
    cdef State need = larger.need | smaller.need
    cdef State cells = larger.cells | smaller.cells
    cdef State covered = larger.covered + smaller.covered
    # With lanes of four bits, let rest = cells - covered, from 0 to 8. Then rest + 7 has its top bit set
    # exactly when rest > 0, and (that bit >> 3) * 15 fills the lane of each clue that stays open.
    cdef State still_open = (((cells - covered + BELOW_TOPS) & TOPS) >> (LANE_BITS - 1)) * FULL_LANE
    # Two states fit if need - rest <= supplied <= need: that is, if supplied + (7 - need) is below 8, and
    # supplied + (8 - need + rest) is not.
    cdef Limits limits = Limits(BELOW_TOPS - need, TOPS - need + (cells - covered), still_open)
    cdef size_t joins_before = builder.join_count
    cdef Ending ending
    builder.first_new_state = builder.state_count
    if smaller.state_count <= SMALL_TABLE:
        ending = try_all_pairs(builder, limits, larger, smaller)
    else:
        ending = try_matching_pairs(builder, limits, larger, smaller, need)
    if ending != OK:
        return ending
    table[0] = Table(
        builder.first_new_state,
        builder.state_count - builder.first_new_state,
        need & still_open,
        cells & still_open,
        covered & still_open,
    )
    if table.state_count == 0:
        return INCONSISTENT
    return spend(builder.scratch.meter, WORK_PER_JOIN * (builder.join_count - joins_before))


cdef Table table_of_box(
    Builder* builder, const Box* box, const Clue* clues, const Bucket* buckets
) noexcept nogil:
    cdef Table table = Table(box.first_state, box.most - box.fewest + 1, NO_LANES, NO_LANES, NO_LANES)
    cdef State one_each = NO_LANES, one
    cdef int index
    for index in range(box.clue_count):
        one = one_in_lane(buckets[box.clues[index]].slot)
        one_each += one
        table.need += one * clues[box.clues[index]].need
        table.cells += one * room_in(clues[box.clues[index]].undecided)
    table.covered = one_each * box.size
    for index in range(box.most - box.fewest + 1):
        builder.keys[box.first_state + index] = one_each * (box.fewest + index)
    return table


cdef Ending eliminate_clues(Builder* builder, const Component* component, Decomposition* plan) noexcept nogil:
    cdef Table* tables = <Table*>allocate_zeroed(builder.scratch, (component.clue_count + 1) * sizeof(Table))
    cdef Ending ending = OK
    cdef Table leaves
    cdef int step, clue, item
    if tables == NULL:
        return OUT_OF_MEMORY
    for step in range(component.clue_count + 1):
        clue = plan.order[step]
        item = plan.buckets[clue].first_child
        while item != END and ending == OK:
            ending = absorb(builder, tables + clue, tables[item])
            item = plan.buckets[item].next_child
        item = plan.buckets[clue].first_box
        while item != END and ending == OK:
            leaves = table_of_box(builder, component.boxes + item, component.clues, plan.buckets)
            ending = absorb(builder, tables + clue, leaves)
            item = plan.next_box[item]
    return ending


cdef Ending keep_useful_states(Builder* builder, Component* component, Arena* kept) noexcept nogil:
    """Copies out what leads to the root. A leaf that does not keeps its place, with an empty series."""
    cdef Circuit* circuit = &component.circuit
    cdef uint32_t* numbers = <uint32_t*>allocate_zeroed(builder.scratch, builder.state_count * 4)
    cdef Join* useful = builder.joins + builder.join_count
    cdef Join join
    cdef size_t index
    if numbers == NULL:
        return OUT_OF_MEMORY
    numbers[builder.state_count - 1] = 1
    for index in range(builder.join_count, 0, -1):
        join = builder.joins[index - 1]
        if numbers[join.result]:
            numbers[join.left] = numbers[join.right] = 1
            useful -= 1
            useful[0] = join
    circuit.join_count = builder.joins + builder.join_count - useful
    circuit.state_count = circuit.leaf_count
    for index in range(circuit.leaf_count, builder.state_count):
        circuit.state_count += numbers[index]
        numbers[index] = circuit.state_count - 1

    circuit.states = <Series*>allocate_zeroed(kept, circuit.state_count * sizeof(Series))
    circuit.joins = <Join*>allocate(kept, circuit.join_count * sizeof(Join))
    if circuit.states == NULL or circuit.joins == NULL:
        return OUT_OF_MEMORY
    for index in range(<size_t>circuit.leaf_count):
        circuit.states[index].length = numbers[index]
        numbers[index] = index
    for index in range(<size_t>circuit.join_count):
        join = useful[index]
        circuit.joins[index] = Join(numbers[join.left], numbers[join.right], numbers[join.result])
    return OK


cdef Ending join_tables(
    Component* component, Decomposition* plan, Arena* scratch, Arena* kept
) noexcept nogil:
    cdef Builder builder = Builder(scratch, NULL, NULL, 0, 0, 0, 0, NULL, 0, 0)
    builder.state_room = builder.join_room = 8 * component.circuit.leaf_count
    builder.keys = <State*>allocate(scratch, builder.state_room * sizeof(State))
    builder.joins = <Join*>allocate(scratch, builder.join_room * sizeof(Join))
    builder.first_new_state = builder.state_count = component.circuit.leaf_count
    if not make_room(&builder, min(builder.state_room // 2, <size_t>32)):
        return OUT_OF_MEMORY
    return eliminate_clues(&builder, component, plan) or keep_useful_states(&builder, component, kept)
