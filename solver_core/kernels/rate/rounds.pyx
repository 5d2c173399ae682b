from libc.string cimport memcpy

from solver_core.kernels.arena cimport allocate, allocate_zeroed, close_arena, open_arena
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, spend
from solver_core.kernels.clues cimport DEDUCTION, Pair, Partners, next_partner, pair_rule
from solver_core.kernels.exact.engine cimport (
    Deductions, close_engine, deduce_from_clues, deduce_from_total, open_engine,
)
from solver_core.kernels.exact.frontier cimport MINE, SAFE, UNDECIDED, Clue
from solver_core.kernels.exact.knowledge cimport (
    close_under_single, copy_knowledge, decide, decide_neighbours, list_clues, open_cell, open_knowledge,
    partners_in, pop, read_position, touches_clue,
)
from solver_core.kernels.grid cimport spot_of, steps_from, sum_around
from solver_core.kernels.rate.proofs cimport MOST_CITED, has_proof, open_prover


cdef enum:
    CELL_WORK = 60
    STALL_WORK = 1500
    CELLS_SCANNED_PER_WORK = 3
    CLUE_WORK = 30
    FLIP_WORK = 30


cdef Ending open_rounds(Rounds* rounds, const Grid* grid, Meter* meter) noexcept nogil:
    cdef Arena* arena = &rounds.arena
    open_arena(arena, meter)
    cdef Ending ending = open_engine(&rounds.engine, grid, meter)
    ending = ending or open_knowledge(&rounds.known, arena, grid)
    ending = ending or open_knowledge(&rounds.unopened, arena, grid)
    rounds.mines = <uint8_t*>allocate_zeroed(arena, grid.size)
    rounds.listed = <uint8_t*>allocate_zeroed(arena, grid.size)
    rounds.deduced = <int*>allocate(arena, grid.width * grid.height * sizeof(int))
    if ending != OK or not (rounds.mines and rounds.listed and rounds.deduced):
        return OUT_OF_MEMORY
    read_position(&rounds.unopened, NULL, False)
    return OK if open_prover(&rounds.prover, arena, &rounds.known, rounds.mines) else OUT_OF_MEMORY


cdef void close_rounds(Rounds* rounds) noexcept nogil:
    close_engine(&rounds.engine)
    close_arena(&rounds.arena)


cdef void lay_cells(Rounds* rounds, const uint8_t* cells) noexcept nogil:
    cdef const Grid* grid = &rounds.known.grid
    cdef int row, cell, total = 0
    for row in range(grid.height):
        memcpy(rounds.mines + spot_of(grid, 0, row), cells + row * grid.width, grid.width)
    for cell in range(grid.width * grid.height):
        total += cells[cell]
    rounds.total = total


cdef void start_at(Rounds* rounds, int spot) noexcept nogil:
    rounds.waves = rounds.deduced_count = rounds.proved = 0
    copy_knowledge(&rounds.known, &rounds.unopened)
    decide(&rounds.known, spot, SAFE)


cdef Ending start_rounds(Rounds* rounds, const uint8_t* cells, int x, int y) noexcept nogil:
    cdef const Grid* grid = &rounds.known.grid
    lay_cells(rounds, cells)
    start_at(rounds, spot_of(grid, x, y))
    return spend(rounds.arena.meter, CELL_WORK * grid.width * grid.height)


cdef Ending next_stall(Rounds* rounds) noexcept nogil:
    cdef Knowledge* known = &rounds.known
    cdef int index, spot
    for index in range(rounds.deduced_count - rounds.proved, rounds.deduced_count):
        spot = rounds.deduced[index]
        decide(known, spot, MINE if rounds.mines[spot] else SAFE)
    close_under_single(known)
    while known.proved_safe.count:
        open_wave(rounds)
        close_under_single(known)
    cdef int before = rounds.deduced_count
    cdef Ending ending = OK
    if is_cleared(rounds):
        rounds.kind = CLEARED
    else:
        measure_frontier(rounds)
        ending = find_easiest_kind(rounds) or spend(
            rounds.arena.meter,
            STALL_WORK + known.grid.size // CELLS_SCANNED_PER_WORK + CLUE_WORK * known.clue_count
            + FLIP_WORK * rounds.prover.flips,
        )
        rounds.prover.flips = 0
    rounds.proved = rounds.deduced_count - before
    return ending


cdef void open_wave(Rounds* rounds) noexcept nogil:
    cdef Knowledge* known = &rounds.known
    cdef int spot, number
    rounds.waves += 1
    while known.proved_safe.count:
        spot = pop(&known.proved_safe)
        number = sum_around(&known.grid, rounds.mines, spot)
        open_cell(known, spot, number)
        if number == 0:
            decide_neighbours(known, spot, known.undecided[spot], SAFE)


cdef void measure_frontier(Rounds* rounds) noexcept nogil:
    """Counts it by listing it after `deduced`, which has room for every undecided cell."""
    cdef Knowledge* known = &rounds.known
    cdef Clue clue
    cdef int index, before = rounds.deduced_count
    list_clues(known)
    for index in range(known.clue_count):
        clue = known.clues[index]
        add_neighbours(rounds, spot_of(&known.grid, clue.x, clue.y), clue.undecided)
    rounds.frontier = rounds.deduced_count - before
    forget_listing(rounds, before)
    rounds.deduced_count = before


cdef Ending find_easiest_kind(Rounds* rounds) noexcept nogil:
    """Sets `kind`, and adds all that it proves to `deduced`."""
    cdef Knowledge* known = &rounds.known
    cdef Deductions found
    cdef int before = rounds.deduced_count
    if known.known_mines == rounds.total:
        rounds.kind = SIMPLE_COUNT
        add_interior(rounds)
        return OK
    rounds.kind = PAIR
    add_pairs(rounds)
    if rounds.deduced_count > before:
        return OK
    cdef Ending ending = deduce_from_clues(&rounds.engine, known.clues, known.clue_count, &found)
    if ending == OK and found.safe_count + found.mine_count:
        add_deductions(rounds, &found)
        rounds.kind = SHORT_CHAIN if keep_short_chains(rounds, before) else LONG_CHAIN
        return OK
    ending = ending or deduce_with_total(rounds, &found)
    if ending == OK:
        add_deductions(rounds, &found)
    rounds.kind = COUNT if rounds.deduced_count > before else GUESS
    return ending


cdef void add_pairs(Rounds* rounds) noexcept nogil:
    """Earlier stalls left no pair unused, so one of the two clues must have changed since."""
    cdef Knowledge* known = &rounds.known
    cdef int clue, before = rounds.deduced_count
    while known.for_pair.count:
        clue = pop(&known.for_pair)
        if known.undecided[clue]:
            add_pairs_with(rounds, clue)
        known.waiting[clue] = 0
    forget_listing(rounds, before)


cdef inline void add_pairs_with(Rounds* rounds, int clue) noexcept nogil:
    cdef Knowledge* known = &rounds.known
    cdef Partners partners = partners_in(known, clue)
    cdef Pair pair
    while next_partner(&partners):
        if known.waiting[partners.other]:
            continue  # It will meet this one in its own turn.
        if pair_rule(known.undecided, known.needs, &partners, &pair) == DEDUCTION:
            add_neighbours(rounds, clue, pair.first_own)
            add_neighbours(rounds, partners.other, pair.second_own)


cdef Ending deduce_with_total(Rounds* rounds, Deductions* found) noexcept nogil:
    cdef Knowledge* known = &rounds.known
    cdef int mines_left = rounds.total - known.known_mines
    return deduce_from_total(
        &rounds.engine, known.clues, known.clue_count, known.undecided_cells, mines_left, found
    )


cdef bint keep_short_chains(Rounds* rounds, int first) noexcept nogil:
    """Of the cells deduced from `first` on, keeps those that a few clues prove; or all, if that is none."""
    cdef int index, kept = first
    for index in range(first, rounds.deduced_count):
        if has_proof(&rounds.prover, rounds.deduced[index], MOST_CITED):
            rounds.deduced[kept] = rounds.deduced[index]
            kept += 1
    if kept > first:
        rounds.deduced_count = kept
    return kept > first


cdef void add_deductions(Rounds* rounds, const Deductions* found) noexcept nogil:
    cdef int index
    for index in range(found.safe_count):
        add_deduced(rounds, rounds.known.grid.origin + found.safe_cells[index])
    for index in range(found.mine_count):
        add_deduced(rounds, rounds.known.grid.origin + found.mine_cells[index])
    if found.interior != UNDECIDED:
        add_interior(rounds)


cdef void add_interior(Rounds* rounds) noexcept nogil:
    cdef int spot
    for spot in range(rounds.known.grid.size):
        if rounds.known.verdicts[spot] == UNDECIDED and not touches_clue(&rounds.known, spot):
            add_deduced(rounds, spot)


cdef inline void add_deduced(Rounds* rounds, int spot) noexcept nogil:
    rounds.deduced[rounds.deduced_count] = spot
    rounds.deduced_count += 1


cdef inline void add_neighbours(Rounds* rounds, int clue, unsigned cells) noexcept nogil:
    """Adds each only once, until `forget_listing`."""
    cdef const int* steps = steps_from(&rounds.known.grid, clue)
    cdef int spot
    while cells:
        spot = rounds.deduced[rounds.deduced_count] = clue + steps[lowest_bit(cells)]
        cells &= cells - 1
        rounds.deduced_count += not rounds.listed[spot]
        rounds.listed[spot] = True


cdef inline void forget_listing(Rounds* rounds, int first) noexcept nogil:
    cdef int index
    for index in range(first, rounds.deduced_count):
        rounds.listed[rounds.deduced[index]] = False
