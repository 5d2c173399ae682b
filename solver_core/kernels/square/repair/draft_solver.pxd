# The closure of a draft under `single` or `pair`, kept up to date while the draft changes.
#
# With the layout known, a clue resolves when its undecided neighbours are all mines or all safe, and two
# clues when one's private cells are all mines and the other's all safe. Either way the step depends only on
# the cells that it decides. So flipping an undecided cell leaves every earlier step valid, and the
# closure of the new layout is reached by going on from here: nothing is ever taken back.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from solver_core.kernels.arena cimport Arena, allocate
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.clues cimport Partners, next_partner, partners_of
from solver_core.kernels.cell_set cimport CellSet, clear_set, open_set, set_member
from solver_core.kernels.square.repair.draft cimport Draft, cell_at, seen_from


cdef struct Queue:
    int* clues
    int count
    uint8_t bit


cdef struct Headway:
    Draft* draft
    bint with_pairs
    # By cell.
    uint8_t* undecided
    uint8_t* masks  # of an opened cell, its undecided neighbours; 0 on the others
    uint8_t* queued  # the bits of the queues that hold it
    int opened_count
    CellSet frontier  # less the fixed cells; complete whenever both queues are empty
    Queue singles  # clues that changed
    Queue pairs  # clues that changed and do not resolve alone


cdef inline bint open_headway(
    Headway* headway, Arena* arena, Draft* draft, bint with_pairs
) noexcept nogil:
    """False if the memory ran out."""
    cdef size_t queue_size = draft.width * draft.height * sizeof(int)
    headway.draft = draft
    headway.with_pairs = with_pairs
    headway.undecided = <uint8_t*>allocate(arena, 3 * draft.size)
    headway.singles = Queue(<int*>allocate(arena, queue_size), 0, 1)
    headway.pairs = Queue(<int*>allocate(arena, queue_size), 0, 2)
    if headway.undecided == NULL or headway.singles.clues == NULL or headway.pairs.clues == NULL:
        return False
    headway.masks = headway.undecided + draft.size
    headway.queued = headway.masks + draft.size
    return open_set(&headway.frontier, arena, draft.size)


cdef inline void start_over(Headway* headway) noexcept nogil:
    """The closure from the first click."""
    cdef Draft* draft = headway.draft
    cdef int cell
    for cell in range(draft.size):
        headway.undecided[cell] = draft.squares[cell].safe | draft.squares[cell].mine
    memset(headway.masks, 0, draft.size)
    memset(headway.queued, 0, draft.size)
    headway.opened_count = 0
    clear_set(&headway.frontier)
    decide(headway, cell_at(draft, draft.click_x, draft.click_y))
    carry_on(headway)


cdef inline void carry_on_from(Headway* headway, int flipped) noexcept nogil:
    cdef int neighbour
    for neighbour in range(8):
        notice(headway, flipped + headway.draft.steps[neighbour])
    carry_on(headway)


cdef inline void carry_on(Headway* headway) noexcept nogil:
    cdef int clue
    while headway.singles.count or headway.pairs.count:
        if headway.singles.count:
            clue = take(headway, &headway.singles)
            if resolves_alone(headway, clue):
                decide_neighbours(headway, clue, headway.masks[clue])
            else:
                put(headway, &headway.pairs, clue)
        else:
            apply_pairs(headway, take(headway, &headway.pairs))


cdef inline bint resolves_around(const Headway* headway, int cell) noexcept nogil:
    """Does any step follow from a clue beside this undecided cell?"""
    cdef Partners partners
    cdef int neighbour, clue
    for neighbour in range(8):
        clue = cell + headway.draft.steps[neighbour]
        if headway.masks[clue] and (resolves_alone(headway, clue) or find_partner(headway, clue, &partners)):
            return True
    return False


cdef inline bint resolves_alone(const Headway* headway, int clue) noexcept nogil:
    cdef uint8_t undecided = headway.masks[clue]
    cdef uint8_t mines = undecided & headway.draft.squares[clue].mined_neighbours
    return mines == 0 or mines == undecided


cdef inline bint find_partner(const Headway* headway, int clue, Partners* partners) noexcept nogil:
    """Stops `partners` at a clue with which this one resolves. False if there is none."""
    cdef uint8_t here, there, mines_here, mines_there
    if not headway.with_pairs:
        return False
    partners[0] = partners_of(headway.masks, headway.draft.stride, clue)
    while next_partner(partners):
        here = headway.masks[clue] & ~partners.shared_here
        there = headway.masks[partners.other] & ~partners.shared_there
        mines_here = here & headway.draft.squares[clue].mined_neighbours
        mines_there = there & headway.draft.squares[partners.other].mined_neighbours
        # The pair resolves if one clue's private cells are all mines and the other's all safe, and there are
        # some. With safe = cells ^ mines, that is (safe_here | mines_there) == 0 or
        # (mines_here | safe_there) == 0. The product is 0 when either is, and needs no second branch.
        if here | there and not ((here ^ mines_here | mines_there) * (mines_here | there ^ mines_there)):
            return True
    return False


cdef inline void apply_pairs(Headway* headway, int clue) noexcept nogil:
    cdef Partners partners
    if not (headway.masks[clue] and find_partner(headway, clue, &partners)):
        add_to_frontier(headway, clue, headway.masks[clue])
        return
    decide_neighbours(headway, clue, headway.masks[clue] & ~partners.shared_here)
    decide_neighbours(headway, partners.other, headway.masks[partners.other] & ~partners.shared_there)
    notice(headway, clue)


cdef inline void add_to_frontier(Headway* headway, int clue, unsigned int neighbours) noexcept nogil:
    cdef int cell
    while neighbours:
        cell = clue + headway.draft.steps[lowest_bit(neighbours)]
        neighbours &= neighbours - 1
        if not headway.draft.squares[cell].fixed:
            set_member(&headway.frontier, cell, True)


cdef inline void decide_neighbours(Headway* headway, int clue, unsigned int neighbours) noexcept nogil:
    while neighbours:
        decide(headway, clue + headway.draft.steps[lowest_bit(neighbours)])
        neighbours &= neighbours - 1


cdef inline void decide(Headway* headway, int cell) noexcept nogil:
    cdef int neighbour, near, mask = 0, is_safe = headway.draft.squares[cell].safe
    for neighbour in range(8):
        near = cell + headway.draft.steps[neighbour]
        mask |= headway.undecided[near] << neighbour
        headway.masks[near] &= ~seen_from(neighbour)
        notice(headway, near)
    headway.undecided[cell] = False
    headway.masks[cell] = mask * is_safe
    headway.opened_count += is_safe
    set_member(&headway.frontier, cell, False)
    notice(headway, cell)


cdef inline void notice(Headway* headway, int cell) noexcept nogil:
    """Queues the cell if it is a clue with something left to say."""
    if headway.masks[cell]:
        put(headway, &headway.singles, cell)


cdef inline void put(Headway* headway, Queue* queue, int clue) noexcept nogil:
    if not headway.queued[clue] & queue.bit:
        headway.queued[clue] |= queue.bit
        queue.clues[queue.count] = clue
        queue.count += 1


cdef inline int take(Headway* headway, Queue* queue) noexcept nogil:
    queue.count -= 1
    headway.queued[queue.clues[queue.count]] &= ~queue.bit
    return queue.clues[queue.count]
