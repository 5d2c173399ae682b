# Two steps of a round. `settle` adds or removes mines until their number is right, and `mend` flips cells
# until logic clears the board. The *debt* is the number of mines asked for, less those on the board.
#
# Every number here, but the measures of work, is part of version 1: changing one changes boards.

from solver_core.kernels.budget cimport OK, Ending, Meter, spend
from solver_core.kernels.cell_set cimport nth_cell
from solver_core.kernels.clues cimport room_in
from solver_core.kernels.grid cimport is_square
from solver_core.kernels.repair.cuts cimport may_lay, would_cut
from solver_core.kernels.repair.draft cimport (
    INNER, Draft, DraftCell, flip, is_shaped, is_surrounded, would_bury,
)
from solver_core.kernels.repair.draft_solver cimport DraftSolver, carry_on_from, resolves_around, start_over
from solver_core.kernels.streams cimport Stream, below


cdef enum:
    SWEEPS = 5
    SWEPT_CELLS = 50000  # more sweeps on a small board, since a single row fills only from its ends
    SWEEPS_BEFORE_BURYING = 2
    ZONE_SLACK = 2

    # These are counted in draws since a cell was last opened.
    WAIT_PER_MINE_OWED = 8
    WAIT_PER_NEIGHBOUR = 2  # on the square grid
    WAIT_FOR_ALL_NEIGHBOURS = 64  # on any other, since mines clump more where cells have few neighbours
    WAIT_FOR_IDLE_FLIP = 32
    LONGEST_WAIT = 1000

    MOST_MINES_OWED = 3  # a larger debt counts as this

    SWEEP_CELL_WORK = 45
    SOLVED_CELL_WORK = 100
    DRAW_WORK = 200
    # Off the square grid, those two grow with the neighbours, and with the pairs of them.
    SOLVED_NEIGHBOUR_WORK = 30
    DRAWN_PAIR_WORK = 6


cdef inline Ending settle(Draft* draft, Stream* stream, Meter* meter, bint watch_zones) noexcept nogil:
    """Pays the debt, as far as it can, at cells that a Fisher-Yates shuffle draws from the whole board."""
    cdef int* cells = draft.free_cells
    cdef int sweep, place, other, debt_before
    cdef Ending ending = OK
    for sweep in range(max(<int>SWEEPS, SWEPT_CELLS // draft.cells)):
        place, debt_before = 0, draft.debt
        while place < draft.free_count and draft.debt != 0:
            other = place + below(stream, draft.free_count - place)
            cells[place], cells[other] = cells[other], cells[place]
            if pays_debt(draft, cells[place], sweep, watch_zones):
                flip(draft, cells[place])
            place += 1
        ending = spend(meter, place * SWEEP_CELL_WORK)
        if ending != OK:
            break
        if sweep >= SWEEPS_BEFORE_BURYING and draft.debt == debt_before and not break_a_loop(draft):
            break
    return ending


cdef inline bint break_a_loop(Draft* draft) noexcept nogil:
    """Lays an owed mine though it seems to cut, as every cell of a thin loop does."""
    cdef int place
    cdef bint may_have_loops = is_shaped(draft) or not is_square(&draft.grid)
    for place in range(draft.free_count if may_have_loops and draft.debt > 0 else 0):
        if draft.board[draft.free_cells[place]].safe:
            flip(draft, draft.free_cells[place])
            return True
    return False


cdef inline bint pays_debt(const Draft* draft, int cell, int sweep, bint watch_zones) noexcept nogil:
    cdef const DraftCell* here = &draft.board[cell]
    if draft.debt < 0:
        return here.mine and not is_surrounded(here)
    if here.mine:
        return False
    if sweep == 0 and watch_zones and here.zone != INNER and draft.zone_debts[here.zone] <= -ZONE_SLACK:
        return False
    return (sweep >= SWEEPS_BEFORE_BURYING or not would_bury(draft, cell)) and not would_cut(draft, cell)


cdef inline Ending mend(DraftSolver* solver, Stream* stream, Meter* meter, int goal) noexcept nogil:
    """Plays from the first click, and flips frontier cells whenever logic is stuck.

    It stops when there is no frontier left, or once `goal` cells are open.
    """
    cdef Draft* draft = solver.draft
    cdef int cell, opened_count, waited = 0
    cdef int degree = draft.grid.degree, cell_work = SOLVED_CELL_WORK, draw_work = DRAW_WORK
    if not is_square(&draft.grid):
        cell_work, draw_work = SOLVED_NEIGHBOUR_WORK * degree, DRAWN_PAIR_WORK * degree * degree
    cdef Ending ending = spend(meter, draft.grid.width * draft.grid.height * cell_work)
    if ending != OK:
        return ending
    start_over(solver)
    while ending == OK and solver.frontier.count and solver.opened_count < goal and waited < LONGEST_WAIT:
        cell = nth_cell(&solver.frontier, below(stream, solver.frontier.count))
        opened_count = solver.opened_count
        waited += 1
        try_flip(solver, cell, waited - wait_needed(draft, cell))
        if solver.opened_count > opened_count:
            waited = 0
        ending = spend(meter, draw_work)
    return ending


cdef inline int wait_needed(const Draft* draft, int cell) noexcept nogil:
    """The draws before a flip is allowed. It waits longer if it adds to a debt, or to uneven crowding."""
    cdef const DraftCell* here = &draft.board[cell]
    cdef int neighbours = room_in(here.neighbours)
    cdef int each = WAIT_PER_NEIGHBOUR if is_square(&draft.grid) else WAIT_FOR_ALL_NEIGHBOURS // neighbours
    cdef int usual = each * neighbours * draft.mines // draft.cells
    cdef int crowding = each * room_in(here.mined_neighbours) - usual
    cdef int zone_debt = 0 if here.zone == INNER else draft.zone_debts[here.zone]
    cdef int to_lay = crowding - WAIT_PER_MINE_OWED * (capped(draft.debt) + capped(zone_debt))
    return -to_lay if here.mine else to_lay


cdef inline int capped(int debt) noexcept nogil:
    return max(-MOST_MINES_OWED, min(debt, <int>MOST_MINES_OWED))


cdef inline void try_flip(DraftSolver* solver, int cell, int overdue) noexcept nogil:
    """Keeps a flip that lets logic go on. After a long wait any flip is kept, since two may be needed."""
    cdef Draft* draft = solver.draft
    if overdue < 0 or draft.board[cell].safe and not may_lay(draft, cell):
        return
    flip(draft, cell)
    if overdue >= WAIT_FOR_IDLE_FLIP or resolves_around(solver, cell):
        carry_on_from(solver, cell)
    else:
        flip(draft, cell)


cdef inline void pack(const DraftSolver* solver) noexcept nogil:
    """Lays a mine on every undecided cell, which leaves nothing to open."""
    cdef Draft* draft = solver.draft
    cdef int place, cell
    for place in range(draft.free_count):
        cell = draft.free_cells[place]
        if draft.board[cell].safe and solver.undecided[cell]:
            flip(draft, cell)
