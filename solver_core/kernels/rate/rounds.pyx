from libc.string cimport memcpy

from solver_core.kernels.arena cimport allocate, allocate_zeroed, close_arena, open_arena
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, spend
from solver_core.kernels.cells cimport HIDDEN, VOID
from solver_core.kernels.clues cimport DEDUCTION, Pair, Partners, next_partner, pair_rule, partners_of
from solver_core.kernels.exact.engine cimport (
    Deductions, close_engine, deduce_from_clues, deduce_from_total, open_engine
)
from solver_core.kernels.exact.frontier cimport MINE, SAFE, UNDECIDED
from solver_core.kernels.exact.knowledge cimport (
    close_under_single, decide, list_clues, open_cell, open_knowledge, pop, read_position, spot_of,
    touches_clue,
)
from solver_core.kernels.rate.proofs cimport MOST_CITED, has_proof, open_prover


cdef enum:
    CELL_WORK = 60
    STALL_WORK = 1500
    CELLS_SCANNED_PER_WORK = 3
    CLUE_WORK = 30
    FLIP_WORK = 30


cdef Ending open_rounds(
    Rounds* rounds, int width, int height, const uint8_t* voids, Meter* meter
) noexcept nogil:
    cdef Arena* arena = &rounds.arena
    cdef Knowledge* known = &rounds.known
    cdef int cell, cells = width * height
    open_arena(arena, meter)
    cdef Ending ending = open_knowledge(known, arena, width, height)
    ending = open_engine(&rounds.engine, known.stride, height, meter) or ending
    rounds.unopened = <uint8_t*>allocate(arena, cells)
    rounds.mines = <uint8_t*>allocate_zeroed(arena, known.size)
    rounds.listed = <uint8_t*>allocate_zeroed(arena, known.size)
    rounds.deduced = <int*>allocate(arena, cells * sizeof(int))
    if not (rounds.unopened and rounds.mines and rounds.listed and rounds.deduced):
        return OUT_OF_MEMORY
    if not open_prover(&rounds.prover, arena, known, rounds.mines):
        return OUT_OF_MEMORY
    for cell in range(cells):
        rounds.unopened[cell] = VOID if voids != NULL and voids[cell] else HIDDEN
    return ending


cdef void close_rounds(Rounds* rounds) noexcept nogil:
    close_engine(&rounds.engine)
    close_arena(&rounds.arena)


cdef Ending start_rounds(Rounds* rounds, const uint8_t* cells, int x, int y) noexcept nogil:
    cdef Knowledge* known = &rounds.known
    cdef int row, cell, total = 0
    for row in range(known.height):
        memcpy(rounds.mines + spot_of(known, 0, row), cells + row * known.width, known.width)
    for cell in range(known.width * known.height):
        total += cells[cell]
    rounds.total = total
    rounds.waves = rounds.deduced_count = rounds.proved = 0
    read_position(known, rounds.unopened, False)
    decide(known, spot_of(known, x, y), SAFE)
    return spend(rounds.arena.meter, CELL_WORK * known.width * known.height)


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
    if known.undecided_cells + known.known_mines == rounds.total:
        rounds.kind = CLEARED
    else:
        measure_frontier(rounds)
        ending = find_easiest_kind(rounds) or spend(
            rounds.arena.meter,
            STALL_WORK + known.size // CELLS_SCANNED_PER_WORK + CLUE_WORK * known.clue_count
            + FLIP_WORK * rounds.prover.flips,
        )
        rounds.prover.flips = 0
    rounds.proved = rounds.deduced_count - before
    return ending


cdef void open_wave(Rounds* rounds) noexcept nogil:
    """Opens every cell that is proved safe. A zero opens its neighbours within the same wave."""
    cdef Knowledge* known = &rounds.known
    cdef int spot, neighbour, number
    rounds.waves += 1
    while known.proved_safe.count:
        spot = pop(&known.proved_safe)
        number = 0
        for neighbour in range(8):
            number += rounds.mines[spot + known.offsets[neighbour]]
        open_cell(known, spot, number)
        while number == 0 and known.undecided[spot]:
            decide(known, spot + known.offsets[lowest_bit(known.undecided[spot])], SAFE)


cdef void measure_frontier(Rounds* rounds) noexcept nogil:
    """Counts it by listing it after `deduced`, which has room for every undecided cell."""
    cdef Knowledge* known = &rounds.known
    cdef int index, before = rounds.deduced_count
    list_clues(known)
    for index in range(known.clue_count):
        add_neighbours(
            rounds, spot_of(known, known.clues[index].x, known.clues[index].y), known.clues[index].undecided
        )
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
    cdef Partners partners = partners_of(known.undecided, known.stride, clue)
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
        add_deduced(rounds, rounds.known.origin + found.safe_cells[index])
    for index in range(found.mine_count):
        add_deduced(rounds, rounds.known.origin + found.mine_cells[index])
    if found.interior != UNDECIDED:
        add_interior(rounds)


cdef void add_interior(Rounds* rounds) noexcept nogil:
    cdef int spot
    for spot in range(rounds.known.size):
        if rounds.known.verdicts[spot] == UNDECIDED and not touches_clue(&rounds.known, spot):
            add_deduced(rounds, spot)


cdef inline void add_deduced(Rounds* rounds, int spot) noexcept nogil:
    rounds.deduced[rounds.deduced_count] = spot
    rounds.deduced_count += 1


cdef inline void add_neighbours(Rounds* rounds, int clue, unsigned cells) noexcept nogil:
    """Adds each only once, until `forget_listing`."""
    cdef int spot
    while cells:
        spot = rounds.deduced[rounds.deduced_count] = clue + rounds.known.offsets[lowest_bit(cells)]
        cells &= cells - 1
        rounds.deduced_count += not rounds.listed[spot]
        rounds.listed[spot] = True


cdef inline void forget_listing(Rounds* rounds, int first) noexcept nogil:
    cdef int index
    for index in range(first, rounds.deduced_count):
        rounds.listed[rounds.deduced[index]] = False
