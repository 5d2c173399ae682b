# The closure of a draft under `single` or `pair`, kept up to date while the draft changes.
#
# With the layout known, a clue resolves when its undecided neighbours are all mines or all safe, and two
# clues when one's private cells are all mines and the other's all safe. Either way the step depends only on
# the cells that it decides. So flipping an undecided cell leaves every earlier step valid, and the
# closure of the new layout is reached by going on from here: nothing is ever taken back.

from libc.stdint cimport uint8_t

from solver_core.kernels.arena cimport Arena, allocate
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.repair.cell_set cimport CellSet, clear_set, open_set, set_member
from solver_core.kernels.repair.draft cimport Draft, cell_at, seen_from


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


cdef struct Progress:
    Draft* draft
    bint with_pairs
    Sight* sights
    int opened_count
    CellSet frontier  # less the fixed cells; complete whenever both queues are empty
    Queue singles  # clues that changed
    Queue pairs  # clues that changed and do not resolve alone
    Partner partners[PARTNER_COUNT]


cdef inline bint open_progress(
    Progress* progress, Arena* arena, Draft* draft, bint with_pairs
) noexcept nogil:
    """False if the memory ran out."""
    cdef size_t queue_size = draft.width * draft.height * sizeof(int)
    progress.draft = draft
    progress.with_pairs = with_pairs
    progress.sights = <Sight*>allocate(arena, draft.size * sizeof(Sight))
    progress.singles = Queue(<int*>allocate(arena, queue_size), 0, 1)
    progress.pairs = Queue(<int*>allocate(arena, queue_size), 0, 2)
    list_partners(progress.partners, draft.stride)
    if progress.sights == NULL or progress.singles.clues == NULL or progress.pairs.clues == NULL:
        return False
    return open_set(&progress.frontier, arena, draft.size)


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


cdef inline void start_over(Progress* progress) noexcept nogil:
    """The closure from the first click."""
    cdef Draft* draft = progress.draft
    cdef int cell
    for cell in range(draft.size):
        progress.sights[cell] = Sight(False, draft.squares[cell].neighbours, 0)
    progress.opened_count = 0
    clear_set(&progress.frontier)
    decide(progress, cell_at(draft, draft.click_x, draft.click_y))
    carry_on(progress)


cdef inline void carry_on_from(Progress* progress, int flipped) noexcept nogil:
    cdef int neighbour
    for neighbour in range(8):
        notice(progress, flipped + progress.draft.steps[neighbour])
    carry_on(progress)


cdef inline void carry_on(Progress* progress) noexcept nogil:
    cdef int clue
    while progress.singles.count or progress.pairs.count:
        if progress.singles.count:
            clue = take(progress, &progress.singles)
            if resolves_alone(progress, clue):
                decide_neighbours(progress, clue, progress.sights[clue].undecided_neighbours)
            else:
                put(progress, &progress.pairs, clue)
        else:
            apply_pairs(progress, take(progress, &progress.pairs))


cdef inline bint resolves_around(const Progress* progress, int cell) noexcept nogil:
    """Does any step follow from a clue beside this undecided cell?"""
    cdef int neighbour, clue
    for neighbour in range(8):
        clue = cell + progress.draft.steps[neighbour]
        if progress.sights[clue].opened and (resolves_alone(progress, clue) or find_partner(progress, clue)):
            return True
    return False


cdef inline bint resolves_alone(const Progress* progress, int clue) noexcept nogil:
    cdef uint8_t undecided = progress.sights[clue].undecided_neighbours
    cdef uint8_t mines = undecided & progress.draft.squares[clue].mined_neighbours
    return mines == 0 or mines == undecided


cdef inline const Partner* find_partner(const Progress* progress, int clue) noexcept nogil:
    """A clue with which this one resolves, or NULL."""
    cdef const Partner* partner
    cdef uint8_t undecided = progress.sights[clue].undecided_neighbours, here, there, mines_here, mines_there
    cdef int index, other
    for index in range(PARTNER_COUNT if progress.with_pairs else 0):
        partner = &progress.partners[index]
        other = clue + partner.step
        if not (progress.sights[other].opened * progress.sights[other].undecided_neighbours):
            continue
        here = undecided & partner.private_here
        there = progress.sights[other].undecided_neighbours & partner.private_there
        mines_here = here & progress.draft.squares[clue].mined_neighbours
        mines_there = there & progress.draft.squares[other].mined_neighbours
        # The pair resolves if one clue's private cells are all mines and the other's all safe, and there are
        # some. With safe = cells ^ mines, that is (safe_here | mines_there) == 0 or
        # (mines_here | safe_there) == 0. The product is 0 when either is, and needs no second branch.
        if here | there and not ((here ^ mines_here | mines_there) * (mines_here | there ^ mines_there)):
            return partner
    return NULL


cdef inline void apply_pairs(Progress* progress, int clue) noexcept nogil:
    cdef uint8_t undecided = progress.sights[clue].undecided_neighbours
    cdef const Partner* partner = find_partner(progress, clue) if undecided else NULL
    if partner == NULL:
        add_to_frontier(progress, clue, undecided)
        return
    cdef int other = clue + partner.step
    decide_neighbours(progress, clue, undecided & partner.private_here)
    decide_neighbours(progress, other, progress.sights[other].undecided_neighbours & partner.private_there)
    notice(progress, clue)


cdef inline void add_to_frontier(Progress* progress, int clue, unsigned int neighbours) noexcept nogil:
    cdef int cell
    while neighbours:
        cell = clue + progress.draft.steps[lowest_bit(neighbours)]
        neighbours &= neighbours - 1
        if not progress.draft.squares[cell].fixed:
            set_member(&progress.frontier, cell, True)


cdef inline void decide_neighbours(Progress* progress, int clue, unsigned int neighbours) noexcept nogil:
    while neighbours:
        decide(progress, clue + progress.draft.steps[lowest_bit(neighbours)])
        neighbours &= neighbours - 1


cdef inline void decide(Progress* progress, int cell) noexcept nogil:
    cdef int neighbour, near
    progress.sights[cell].opened = progress.draft.squares[cell].safe
    progress.opened_count += progress.sights[cell].opened
    set_member(&progress.frontier, cell, False)
    notice(progress, cell)
    for neighbour in range(8):
        near = cell + progress.draft.steps[neighbour]
        progress.sights[near].undecided_neighbours &= ~seen_from(neighbour)
        notice(progress, near)


cdef inline void notice(Progress* progress, int cell) noexcept nogil:
    """Queues the cell if it is a clue with something left to say."""
    if progress.sights[cell].opened * progress.sights[cell].undecided_neighbours:
        put(progress, &progress.singles, cell)


cdef inline void put(Progress* progress, Queue* queue, int clue) noexcept nogil:
    if not progress.sights[clue].queued & queue.bit:
        progress.sights[clue].queued |= queue.bit
        queue.clues[queue.count] = clue
        queue.count += 1


cdef inline int take(Progress* progress, Queue* queue) noexcept nogil:
    queue.count -= 1
    progress.sights[queue.clues[queue.count]].queued &= ~queue.bit
    return queue.clues[queue.count]
