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
from solver_core.kernels.cell_set cimport CellSet, clear_set, open_set, set_member
from solver_core.kernels.clues cimport PartnerList, Partners, next_partner, open_partner_list, partners_of
from solver_core.kernels.grid cimport (
    Around, Mask, around_in_table, around_square, is_square, spot_of, steps_from,
)
from solver_core.kernels.repair.draft cimport Draft


cdef struct Queue:
    int* clues
    int count
    uint8_t bit


cdef struct DraftSolver:
    Draft* draft
    bint with_pairs
    # By cell.
    uint8_t* undecided
    Mask* masks  # of an opened cell, its undecided neighbours; 0 on the others
    uint8_t* queued  # the bits of the queues that hold it
    int opened_count
    PartnerList* partner_list
    CellSet frontier  # less the fixed cells; complete whenever both queues are empty
    Queue singles  # clues that changed
    Queue pairs  # clues that changed and do not resolve alone


cdef inline bint open_draft_solver(
    DraftSolver* solver, Arena* arena, Draft* draft, bint with_pairs
) noexcept nogil:
    """False if the memory ran out."""
    cdef size_t queue_size = draft.grid.width * draft.grid.height * sizeof(int)
    solver.draft = draft
    solver.with_pairs = with_pairs
    solver.masks = <Mask*>allocate(arena, 4 * draft.grid.size)
    solver.singles = Queue(<int*>allocate(arena, queue_size), 0, 1)
    solver.pairs = Queue(<int*>allocate(arena, queue_size), 0, 2)
    if solver.masks == NULL or solver.singles.clues == NULL or solver.pairs.clues == NULL:
        return False
    solver.undecided = <uint8_t*>(solver.masks + draft.grid.size)
    solver.queued = solver.undecided + draft.grid.size
    if not open_partner_list(&solver.partner_list, arena, &draft.grid):
        return False
    return open_set(&solver.frontier, arena, draft.grid.size)


cdef inline void start_over(DraftSolver* solver) noexcept nogil:
    """The closure from the first click."""
    cdef Draft* draft = solver.draft
    cdef int cell
    for cell in range(draft.grid.size):
        solver.undecided[cell] = draft.board[cell].safe | draft.board[cell].mine
    memset(solver.masks, 0, draft.grid.size * sizeof(Mask))
    memset(solver.queued, 0, draft.grid.size)
    solver.opened_count = 0
    clear_set(&solver.frontier)
    decide(solver, spot_of(&draft.grid, draft.click_x, draft.click_y))
    carry_on(solver)


cdef inline void carry_on_from(DraftSolver* solver, int flipped) noexcept nogil:
    cdef int step
    for step in steps_from(&solver.draft.grid, flipped)[:solver.draft.grid.degree]:
        notice(solver, flipped + step)
    carry_on(solver)


cdef inline void carry_on(DraftSolver* solver) noexcept nogil:
    cdef int clue
    while solver.singles.count or solver.pairs.count:
        if solver.singles.count:
            clue = take(solver, &solver.singles)
            if resolves_alone(solver, clue):
                decide_neighbours(solver, clue, solver.masks[clue])
            else:
                put(solver, &solver.pairs, clue)
        else:
            apply_pairs(solver, take(solver, &solver.pairs))


cdef inline bint resolves_around(const DraftSolver* solver, int cell) noexcept nogil:
    """Does any step follow from a clue beside this undecided cell?"""
    cdef Partners partners
    cdef int step, clue
    for step in steps_from(&solver.draft.grid, cell)[:solver.draft.grid.degree]:
        clue = cell + step
        if solver.masks[clue] and (resolves_alone(solver, clue) or find_partner(solver, clue, &partners)):
            return True
    return False


cdef inline bint resolves_alone(const DraftSolver* solver, int clue) noexcept nogil:
    cdef Mask undecided = solver.masks[clue]
    cdef Mask mines = undecided & solver.draft.board[clue].mined_neighbours
    return mines == 0 or mines == undecided


cdef inline bint find_partner(const DraftSolver* solver, int clue, Partners* partners) noexcept nogil:
    """Stops `partners` at a clue with which this one resolves. False if there is none."""
    cdef unsigned here, there, mines_here, mines_there
    if not solver.with_pairs:
        return False
    partners[0] = partners_of(&solver.draft.grid, solver.masks, clue, solver.partner_list)
    while next_partner(partners):
        here = solver.masks[clue] & ~partners.shared_here
        there = solver.masks[partners.other] & ~partners.shared_there
        mines_here = here & solver.draft.board[clue].mined_neighbours
        mines_there = there & solver.draft.board[partners.other].mined_neighbours
        # The pair resolves if one clue's private cells are all mines and the other's all safe, and there are
        # some. With safe = cells ^ mines, that is (safe_here | mines_there) == 0 or
        # (mines_here | safe_there) == 0. The product is 0 when either is, and needs no second branch.
        if here | there and not ((here ^ mines_here | mines_there) * (mines_here | there ^ mines_there)):
            return True
    return False


cdef inline void apply_pairs(DraftSolver* solver, int clue) noexcept nogil:
    cdef Partners partners
    if not (solver.masks[clue] and find_partner(solver, clue, &partners)):
        add_to_frontier(solver, clue, solver.masks[clue])
        return
    decide_neighbours(solver, clue, solver.masks[clue] & ~partners.shared_here)
    decide_neighbours(solver, partners.other, solver.masks[partners.other] & ~partners.shared_there)
    notice(solver, clue)


cdef inline void add_to_frontier(DraftSolver* solver, int clue, unsigned int neighbours) noexcept nogil:
    cdef const int* steps = steps_from(&solver.draft.grid, clue)
    cdef int cell
    while neighbours:
        cell = clue + steps[lowest_bit(neighbours)]
        neighbours &= neighbours - 1
        if not solver.draft.board[cell].fixed:
            set_member(&solver.frontier, cell, True)


cdef inline void decide_neighbours(DraftSolver* solver, int clue, unsigned int neighbours) noexcept nogil:
    cdef const int* steps = steps_from(&solver.draft.grid, clue)
    while neighbours:
        decide(solver, clue + steps[lowest_bit(neighbours)])
        neighbours &= neighbours - 1


cdef inline void decide(DraftSolver* solver, int cell) noexcept nogil:
    if is_square(&solver.draft.grid):
        decide_among(solver, cell, around_square(&solver.draft.grid))
    else:
        decide_among(solver, cell, around_in_table(&solver.draft.grid, cell))


cdef inline void decide_among(DraftSolver* solver, int cell, Around around) noexcept nogil:
    cdef int slot, near, mask = 0, is_safe = solver.draft.board[cell].safe
    for slot in range(around.count):
        near = cell + around.steps[slot]
        mask |= solver.undecided[near] << slot
        solver.masks[near] &= ~around.reverses[slot]
        notice(solver, near)
    solver.undecided[cell] = False
    solver.masks[cell] = mask * is_safe
    solver.opened_count += is_safe
    set_member(&solver.frontier, cell, False)
    notice(solver, cell)


cdef inline void notice(DraftSolver* solver, int cell) noexcept nogil:
    """Queues the cell if it is a clue with something left to say."""
    if solver.masks[cell]:
        put(solver, &solver.singles, cell)


cdef inline void put(DraftSolver* solver, Queue* queue, int clue) noexcept nogil:
    if not solver.queued[clue] & queue.bit:
        solver.queued[clue] |= queue.bit
        queue.clues[queue.count] = clue
        queue.count += 1


cdef inline int take(DraftSolver* solver, Queue* queue) noexcept nogil:
    queue.count -= 1
    solver.queued[queue.clues[queue.count]] &= ~queue.bit
    return queue.clues[queue.count]
