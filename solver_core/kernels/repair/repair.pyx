# One deal of the `repair` method, from the empty board to a layout that needs no guess.
#
# Each round settles the number of mines, steers the 3BV, and mends the layout. Mending disturbs the other two
# a little, so rounds go on until one leaves all three right. Every choice depends only on the stream, the
# layout and its closure, so the solver in draft_solver.pxd may be rewritten without changing a board.

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint64_t

from solver_core.kernels.adjacency cimport Adjacency
from solver_core.kernels.arena cimport Arena, close_arena, open_arena
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Budget, Ending, Meter, check, spend
from solver_core.kernels.deal.checker cimport PAIR, SINGLE
from solver_core.kernels.grid cimport is_square, spot_of
from solver_core.kernels.repair.draft cimport Draft, list_free_cells, open_draft
from solver_core.kernels.repair.draft_solver cimport DraftSolver, open_draft_solver
from solver_core.kernels.repair.mending cimport mend, pack, settle
from solver_core.kernels.repair.steering cimport Steering, measure_3bv, miss, open_steering, steer
from solver_core.kernels.square.planting cimport plant
from solver_core.kernels.streams cimport Generator, Stream, open_stream


cdef enum:
    # These are part of version 1.
    ROUNDS_BEFORE_BURYING = 6
    ROUNDS_BEFORE_PACKING = 100
    PACKING_ROUNDS = 24
    PERCENT_PACKED_AT_ONCE = 60
    CELLS_PER_3BV_MARGIN = 1024
    STEERING_STALLS = 6

    EMPTY_CELL_WORK = 10


cdef struct RepairState:  # all that one deal works with
    int planted_logic  # SINGLE plants nothing
    int min_3bv
    int max_3bv
    Meter* meter
    Stream stream
    Draft draft
    DraftSolver solver
    Steering steering
    int least_miss  # of the 3BV, just after steering
    int stalls  # rounds in which that miss hardly shrank


def repair_deal(
    Adjacency adjacency not None,
    int mines,
    tuple first_click,
    tuple stream,
    bint with_pairs,
    int planted_logic,
    tuple range_3bv,
    Budget budget not None,
):
    cdef RepairState state
    cdef Arena arena
    cdef Ending ending = OUT_OF_MEMORY
    cdef bint finished = False
    cdef int click_x, click_y
    generator, key, deal = stream
    click_x, click_y = first_click
    state.planted_logic = planted_logic if is_square(&adjacency.grid) else SINGLE
    state.min_3bv, state.max_3bv = range_3bv
    state.meter = &budget.meter
    open_stream(&state.stream, <Generator><int>generator, <uint64_t>key, <uint64_t>deal)
    open_arena(&arena, state.meter)
    try:
        with nogil:
            if (
                open_draft(&state.draft, &arena, &adjacency.grid, mines, click_x, click_y)
                and open_draft_solver(&state.solver, &arena, &state.draft, with_pairs)
                and open_steering(&state.steering, &arena, &state.draft)
            ):
                ending = make_layout(&state, &finished)
        check(ending)
        return cells_of(&state.draft) if finished else None
    finally:
        close_arena(&arena)


cdef Ending make_layout(RepairState* state, bint* finished) noexcept nogil:
    cdef bint hopeful = True, packing
    cdef int round_number = 0, packing_rounds = 0
    cdef Ending ending = spend(state.meter, state.draft.grid.size * EMPTY_CELL_WORK)
    if ending == OK and state.planted_logic > SINGLE:
        ending = plant(&state.draft, &state.stream, state.meter, state.planted_logic, &hopeful)
    list_free_cells(&state.draft)
    state.least_miss, state.stalls = state.draft.cells, 0
    while ending == OK and hopeful and not finished[0]:
        packing = packing_rounds > 0 or must_pack(state, round_number)
        ending = play_round(state, round_number, packing)
        finished[0] = ending == OK and state.draft.debt == 0 and is_mended(state) and has_wanted_3bv(state)
        round_number += 1
        packing_rounds += packing
        hopeful = packing_rounds < PACKING_ROUNDS and state.stalls < STEERING_STALLS
    return ending


cdef Ending play_round(RepairState* state, int round_number, bint packing) noexcept nogil:
    cdef int cells = state.draft.cells, within_reach = cells - state.draft.mines
    if state.planted_logic > PAIR:
        within_reach -= state.draft.stuck_count
    state.draft.may_bury = round_number >= ROUNDS_BEFORE_BURYING
    cdef Ending ending = settle(&state.draft, &state.stream, state.meter, round_number > 0)
    if ending == OK and not has_wanted_3bv(state):
        ending = steer_into_range(state, round_number)
    if ending == OK:
        ending = mend(&state.solver, &state.stream, state.meter, within_reach if packing else cells)
    if ending == OK and packing and state.solver.opened_count >= within_reach:
        pack(&state.solver)
    return ending


cdef bint must_pack(const RepairState* state, int round_number) noexcept nogil:
    """Whether to give up spreading the mines evenly. The larger the debt, the sooner."""
    return (
        100 * state.draft.mines > PERCENT_PACKED_AT_ONCE * state.draft.cells
        or round_number * state.draft.debt > state.draft.mines
        or round_number >= ROUNDS_BEFORE_PACKING
    )


cdef bint is_mended(const RepairState* state) noexcept nogil:
    """Squares may stay shut behind a planted step. On a graph, judging a stuck layout can take all memory."""
    return is_square(&state.draft.grid) or state.solver.opened_count == state.draft.cells - state.draft.mines


cdef bint has_wanted_3bv(RepairState* state) noexcept nogil:
    if state.min_3bv <= 1 and state.max_3bv >= state.draft.cells - state.draft.mines:
        return True
    return miss(measure_3bv(&state.steering), state.min_3bv, state.max_3bv) == 0


cdef Ending steer_into_range(RepairState* state, int round_number) noexcept nogil:
    """Aims deeper with each round, because mending pulls the 3BV back towards the usual."""
    cdef int margin = round_number * (1 + state.draft.cells // CELLS_PER_3BV_MARGIN)
    margin = min(margin, (state.max_3bv - state.min_3bv) // 2)
    cdef Ending ending = steer(
        &state.steering, &state.stream, state.meter, state.min_3bv + margin, state.max_3bv - margin
    )
    cdef int missed_by = miss(measure_3bv(&state.steering), state.min_3bv, state.max_3bv)
    if 8 * missed_by > 7 * state.least_miss:  # not an eighth nearer than ever before
        state.stalls += 1
    state.least_miss = min(state.least_miss, missed_by)
    return ending


cdef bytes cells_of(const Draft* draft):
    cdef bytes cells = PyBytes_FromStringAndSize(NULL, draft.grid.width * draft.grid.height)
    cdef char* written = PyBytes_AS_STRING(cells)
    cdef int x, y
    for y in range(draft.grid.height):
        for x in range(draft.grid.width):
            written[y * draft.grid.width + x] = draft.board[spot_of(&draft.grid, x, y)].mine
    return cells
