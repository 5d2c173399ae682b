from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from solver_core.kernels.arena cimport allocate
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, TOO_LARGE, spend
from solver_core.kernels.exact.ordering cimport (
    FEW_CLUES,
    order_by_min_degree,
    order_by_min_fill,
    order_by_sweep,
)


cdef enum Method:
    MIN_DEGREE
    MIN_FILL
    ROWS  # on a lattice, a sweep spares the joins of two wide tables that min-fill makes
    COLUMNS


cdef enum:
    # Below these costs per clue, looking for a better order takes longer than counting.
    CHEAP_FOR_MIN_DEGREE = 128
    CHEAP_FOR_MIN_FILL = 1024
    WORK_PER_BOX = 60


cdef inline bint add_to_bag(
    Bucket* bucket, int most_slots, int own, const uint16_t* clues, int count
) noexcept nogil:
    cdef int index, place
    for index in range(count):
        if clues[index] == own:
            continue
        place = 0
        bucket.others[bucket.other_count] = clues[index]
        while bucket.others[place] != clues[index]:
            place += 1
        if place == bucket.other_count:
            bucket.other_count += 1
            if bucket.other_count == most_slots:
                return False
    return True


cdef inline int first_to_go(const uint16_t* clues, int count, const int* ranks, int last) noexcept nogil:
    cdef int index, first = last
    for index in range(count):
        if ranks[clues[index]] < ranks[first]:
            first = clues[index]
    return first


cdef double fill_buckets(
    Decomposition* plan, int clue_count, const Box* boxes, int box_count, int most_slots, int* ranks,
    uint16_t* bags,
) noexcept nogil:
    """The estimated cost of the plan's order: infinite if a bag is too wide."""
    cdef Bucket* bucket
    cdef Bucket* parent
    cdef Bucket* sibling
    cdef int index, clue, target
    cdef double cost = 0
    plan.order[clue_count] = clue_count
    for index in range(clue_count + 1):
        ranks[plan.order[index]] = index
        bucket = plan.buckets + index
        bucket.first_box = bucket.first_child = END
        bucket.others, bucket.other_count = bags + index * most_slots, 0

    for index in range(box_count):
        target = first_to_go(boxes[index].clues, boxes[index].clue_count, ranks, clue_count)
        bucket = plan.buckets + target
        plan.next_box[index] = bucket.first_box
        bucket.first_box = index
        if not add_to_bag(bucket, most_slots, target, boxes[index].clues, boxes[index].clue_count):
            return INFINITY

    for index in range(clue_count):
        clue = plan.order[index]
        bucket = plan.buckets + clue
        target = first_to_go(bucket.others, bucket.other_count, ranks, clue_count)
        parent = plan.buckets + target
        cost += <uint64_t>4 << bucket.other_count
        if parent.first_child != END:  # two tables meet: every pair of states that agree on the one clue
            sibling = plan.buckets + parent.first_child
            cost += <double>(1ULL << bucket.other_count) * (1ULL << sibling.other_count)
        bucket.next_child = parent.first_child
        parent.first_child = clue
        if not add_to_bag(parent, most_slots, target, bucket.others, bucket.other_count):
            return INFINITY
    return cost


cdef void assign_slots(Decomposition* plan, int clue_count) noexcept nogil:
    cdef Bucket* bucket
    cdef int index, other
    cdef uint64_t taken
    plan.widest = 0
    for index in range(clue_count - 1, -1, -1):
        bucket = plan.buckets + plan.order[index]
        taken = 0
        for other in range(bucket.other_count):
            taken |= 1ULL << plan.buckets[bucket.others[other]].slot
        bucket.slot = lowest_bit(~taken)
        plan.widest = max(plan.widest, bucket.slot + 1)


cdef Ending plan_by(
    Method method, Arena* scratch, const Clue* clues, int clue_count, const Box* boxes, int box_count,
    int most_slots, Decomposition* best,
) noexcept nogil:
    """Replaces `best` if the method's order is cheaper."""
    cdef Decomposition plan
    cdef Ending ending = spend(scratch.meter, WORK_PER_BOX * box_count)
    cdef int* ranks = <int*>allocate(scratch, (clue_count + 1) * sizeof(int))
    cdef uint16_t* bags = <uint16_t*>allocate(scratch, (clue_count + 1) * most_slots * sizeof(uint16_t))
    plan.order = <int*>allocate(scratch, (clue_count + 1) * sizeof(int))
    plan.buckets = <Bucket*>allocate(scratch, (clue_count + 1) * sizeof(Bucket))
    plan.next_box = <int*>allocate(scratch, box_count * sizeof(int))
    if not (ranks and bags and plan.order and plan.buckets and plan.next_box):
        return OUT_OF_MEMORY
    if ending != OK:
        return ending
    if method == MIN_DEGREE:
        order_by_min_degree(clue_count, boxes, box_count, plan.order)
    elif method == MIN_FILL:
        ending = order_by_min_fill(scratch, clue_count, boxes, box_count, plan.order)
    else:
        order_by_sweep(clues, clue_count, method == COLUMNS, plan.order)
    if ending == OK:
        plan.cost = fill_buckets(&plan, clue_count, boxes, box_count, most_slots, ranks, bags)
        if plan.cost < best.cost:
            best[0] = plan
    return ending


cdef Ending decompose(
    Arena* scratch, const Clue* clues, int clue_count, const Box* boxes, int box_count, int most_slots,
    Decomposition* best,
) noexcept nogil:
    cdef Ending ending = OK
    best.cost = INFINITY
    if clue_count <= FEW_CLUES:
        ending = plan_by(MIN_DEGREE, scratch, clues, clue_count, boxes, box_count, most_slots, best)
    if ending == OK and best.cost > CHEAP_FOR_MIN_DEGREE * clue_count:
        ending = plan_by(MIN_FILL, scratch, clues, clue_count, boxes, box_count, most_slots, best)
    if ending == OK and best.cost > CHEAP_FOR_MIN_FILL * clue_count:
        ending = plan_by(ROWS, scratch, clues, clue_count, boxes, box_count, most_slots, best)
        if ending == OK:
            ending = plan_by(COLUMNS, scratch, clues, clue_count, boxes, box_count, most_slots, best)
    if ending != OK:
        return ending
    if best.cost == INFINITY:
        return TOO_LARGE  # no table of that width would fit in any memory
    assign_slots(best, clue_count)
    return OK
