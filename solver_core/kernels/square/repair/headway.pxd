# The closure of a draft under `single` or `pair`, kept up to date while the draft changes.
#
# With the layout known, a clue resolves when its undecided neighbours are all mines or all safe, and two
# clues when one's private cells are all mines and the other's all safe. Either way the step depends only on
# the cells that it decides. So flipping an undecided cell leaves every earlier step valid, and the
# closure of the new layout is reached by going on from here: nothing is ever taken back.

from libc.stdint cimport uint8_t

from solver_core.kernels.arena cimport Arena, allocate
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.square.repair.cell_set cimport CellSet, clear_set, open_set, set_member
from solver_core.kernels.square.repair.draft cimport Draft, cell_at, seen_from


cdef enum:
    PARTNER_COUNT = 24  # the clues that can share a cell with a given one


cdef struct Partner:
    int step
    uint8_t private_here  # the neighbours of a clue that its partner does not touch
    uint8_t private_there


cdef struct Sight:  # what the player knows of a cell
    uint8_t opened
    uint8_t undecided_neighbours
    uint8_t queued  # the bits of the queues that hold it


cdef struct Queue:
    int* clues
    int count
    uint8_t bit


cdef struct Headway:
    Draft* draft
    bint with_pairs
    Sight* sights
    int opened_count
    CellSet frontier  # less the fixed cells; complete whenever both queues are empty
    Queue singles  # clues that changed
    Queue pairs  # clues that changed and do not resolve alone
    Partner partners[PARTNER_COUNT]


cdef inline bint open_headway(
    Headway* headway, Arena* arena, Draft* draft, bint with_pairs
) noexcept nogil:
    """False if the memory ran out."""
    cdef size_t queue_size = draft.width * draft.height * sizeof(int)
    headway.draft = draft
    headway.with_pairs = with_pairs
    headway.sights = <Sight*>allocate(arena, draft.size * sizeof(Sight))
    headway.singles = Queue(<int*>allocate(arena, queue_size), 0, 1)
    headway.pairs = Queue(<int*>allocate(arena, queue_size), 0, 2)
    list_partners(headway.partners, draft.stride)
    if headway.sights == NULL or headway.singles.clues == NULL or headway.pairs.clues == NULL:
        return False
    return open_set(&headway.frontier, arena, draft.size)


cdef inline void list_partners(Partner* partners, int stride) noexcept nogil:
    cdef int x, y, count = 0
    for y in range(-2, 3):
        for x in range(-2, 3):
            if x or y:
                partners[count] = Partner(y * stride + x, out_of_reach(x, y), out_of_reach(-x, -y))
                count += 1


cdef inline uint8_t out_of_reach(int from_x, int from_y) noexcept nogil:
    """The neighbours of (0, 0) that do not touch the given cell."""
    cdef int x, y, neighbour = 0, found = 0
    for y in range(-1, 2):
        for x in range(-1, 2):
            if x or y:
                found |= (not (-1 <= x - from_x <= 1 and -1 <= y - from_y <= 1)) << neighbour
                neighbour += 1
    return found


cdef inline void start_over(Headway* headway) noexcept nogil:
    """The closure from the first click."""
    cdef Draft* draft = headway.draft
    cdef int cell
    for cell in range(draft.size):
        headway.sights[cell] = Sight(False, draft.squares[cell].neighbours, 0)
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
                decide_neighbours(headway, clue, headway.sights[clue].undecided_neighbours)
            else:
                put(headway, &headway.pairs, clue)
        else:
            apply_pairs(headway, take(headway, &headway.pairs))


cdef inline bint resolves_around(const Headway* headway, int cell) noexcept nogil:
    """Does any step follow from a clue beside this undecided cell?"""
    cdef int neighbour, clue
    for neighbour in range(8):
        clue = cell + headway.draft.steps[neighbour]
        if headway.sights[clue].opened and (resolves_alone(headway, clue) or find_partner(headway, clue)):
            return True
    return False


cdef inline bint resolves_alone(const Headway* headway, int clue) noexcept nogil:
    cdef uint8_t undecided = headway.sights[clue].undecided_neighbours
    cdef uint8_t mines = undecided & headway.draft.squares[clue].mined_neighbours
    return mines == 0 or mines == undecided


cdef inline const Partner* find_partner(const Headway* headway, int clue) noexcept nogil:
    """A clue with which this one resolves, or NULL."""
    cdef const Partner* partner
    cdef uint8_t undecided = headway.sights[clue].undecided_neighbours, here, there, mines_here, mines_there
    cdef int index, other
    for index in range(PARTNER_COUNT if headway.with_pairs else 0):
        partner = &headway.partners[index]
        other = clue + partner.step
        if not (headway.sights[other].opened * headway.sights[other].undecided_neighbours):
            continue
        here = undecided & partner.private_here
        there = headway.sights[other].undecided_neighbours & partner.private_there
        mines_here = here & headway.draft.squares[clue].mined_neighbours
        mines_there = there & headway.draft.squares[other].mined_neighbours
        # The pair resolves if one clue's private cells are all mines and the other's all safe, and there are
        # some. With safe = cells ^ mines, that is (safe_here | mines_there) == 0 or
        # (mines_here | safe_there) == 0. The product is 0 when either is, and needs no second branch.
        if here | there and not ((here ^ mines_here | mines_there) * (mines_here | there ^ mines_there)):
            return partner
    return NULL


cdef inline void apply_pairs(Headway* headway, int clue) noexcept nogil:
    cdef uint8_t undecided = headway.sights[clue].undecided_neighbours
    cdef const Partner* partner = find_partner(headway, clue) if undecided else NULL
    if partner == NULL:
        add_to_frontier(headway, clue, undecided)
        return
    cdef int other = clue + partner.step
    decide_neighbours(headway, clue, undecided & partner.private_here)
    decide_neighbours(headway, other, headway.sights[other].undecided_neighbours & partner.private_there)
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
    cdef int neighbour, near
    headway.sights[cell].opened = headway.draft.squares[cell].safe
    headway.opened_count += headway.sights[cell].opened
    set_member(&headway.frontier, cell, False)
    notice(headway, cell)
    for neighbour in range(8):
        near = cell + headway.draft.steps[neighbour]
        headway.sights[near].undecided_neighbours &= ~seen_from(neighbour)
        notice(headway, near)


cdef inline void notice(Headway* headway, int cell) noexcept nogil:
    """Queues the cell if it is a clue with something left to say."""
    if headway.sights[cell].opened * headway.sights[cell].undecided_neighbours:
        put(headway, &headway.singles, cell)


cdef inline void put(Headway* headway, Queue* queue, int clue) noexcept nogil:
    if not headway.sights[clue].queued & queue.bit:
        headway.sights[clue].queued |= queue.bit
        queue.clues[queue.count] = clue
        queue.count += 1


cdef inline int take(Headway* headway, Queue* queue) noexcept nogil:
    queue.count -= 1
    headway.sights[queue.clues[queue.count]].queued &= ~queue.bit
    return queue.clues[queue.count]
