from libc.string cimport memcpy

from solver_core.kernels.arena cimport allocate, allocate_zeroed, close_arena, open_arena
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, spend
from solver_core.kernels.exact.engine cimport (
    Deductions, close_engine, deduce_from_clues, deduce_from_total, open_engine
)
from solver_core.kernels.exact.frontier cimport MINE, SAFE, UNDECIDED
from solver_core.kernels.exact.knowledge cimport (
    HIDDEN, close_under_single, decide, list_clues, open_cell, open_knowledge, read_position, spot_of,
    touches_clue,
)
from solver_core.kernels.rate.proofs cimport MOST_CITED, has_proof, open_prover

from solver_core.board import VOID


cdef enum:
    CELL_WORK = 60
    CELLS_SCANNED_PER_WORK = 3
    CLUE_WORK = 30
    FLIP_WORK = 30


cdef uint8_t void_cell = VOID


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
    rounds.keys = <int*>allocate(arena, cells * sizeof(int))
    rounds.frontier = <int*>allocate(arena, cells * sizeof(int))
    if not (rounds.unopened and rounds.mines and rounds.listed and rounds.keys and rounds.frontier):
        return OUT_OF_MEMORY
    if not open_prover(&rounds.prover, arena, known, rounds.mines):
        return OUT_OF_MEMORY
    for cell in range(cells):
        rounds.unopened[cell] = void_cell if voids != NULL and voids[cell] else HIDDEN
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
    rounds.waves = rounds.key_count = rounds.proved = 0
    read_position(known, rounds.unopened, False)
    decide(known, spot_of(known, x, y), SAFE)
    return spend(rounds.arena.meter, CELL_WORK * known.width * known.height)


cdef Ending next_stall(Rounds* rounds) noexcept nogil:
    cdef Knowledge* known = &rounds.known
    cdef int index, spot
    for index in range(rounds.key_count - rounds.proved, rounds.key_count):
        spot = rounds.keys[index]
        decide(known, spot, MINE if rounds.mines[spot] else SAFE)
    close_under_single(known)
    while known.proved_safe.count:
        open_wave(rounds)
        close_under_single(known)
    cdef int keys_before = rounds.key_count
    cdef Ending ending = OK
    if known.undecided_cells + known.known_mines == rounds.total:
        rounds.kind = CLEARED
    else:
        list_frontier(rounds)
        ending = find_easiest_kind(rounds) or spend(
            rounds.arena.meter,
            known.size // CELLS_SCANNED_PER_WORK + CLUE_WORK * known.clue_count
            + FLIP_WORK * rounds.prover.flips,
        )
        rounds.prover.flips = 0
    rounds.proved = rounds.key_count - keys_before
    return ending


cdef void open_wave(Rounds* rounds) noexcept nogil:
    """Opens every cell that is proved safe. A zero opens its neighbours within the same wave."""
    cdef Knowledge* known = &rounds.known
    cdef int spot, neighbour, number
    rounds.waves += 1
    while known.proved_safe.count:
        known.proved_safe.count -= 1
        spot = known.proved_safe.spots[known.proved_safe.count]
        number = 0
        for neighbour in range(8):
            number += rounds.mines[spot + known.offsets[neighbour]]
        open_cell(known, spot, number)
        while number == 0 and known.undecided[spot]:
            decide(known, spot + known.offsets[lowest_bit(known.undecided[spot])], SAFE)


cdef void list_frontier(Rounds* rounds) noexcept nogil:
    cdef Knowledge* known = &rounds.known
    cdef int index, clue, spot, count = 0
    cdef unsigned cells
    list_clues(known)
    for index in range(known.clue_count):
        clue = spot_of(known, known.clues[index].x, known.clues[index].y)
        cells = known.undecided[clue]
        while cells:
            spot = rounds.frontier[count] = clue + known.offsets[lowest_bit(cells)]
            cells &= cells - 1
            count += not rounds.listed[spot]
            rounds.listed[spot] = True
    for index in range(count):
        rounds.listed[rounds.frontier[index]] = False
    rounds.frontier_count = count


cdef Ending find_easiest_kind(Rounds* rounds) noexcept nogil:
    """Sets `kind`, and adds all that it proves to the keys."""
    cdef Knowledge* known = &rounds.known
    cdef Deductions found
    cdef int index, before = rounds.key_count
    if known.known_mines == rounds.total:
        rounds.kind = SIMPLE_COUNT
        add_interior(rounds)
        return OK
    rounds.kind = PAIR
    for index in range(rounds.frontier_count):
        if has_proof(&rounds.prover, rounds.frontier[index], 2):
            add_key(rounds, rounds.frontier[index])
    if rounds.key_count > before:
        return OK
    cdef Ending ending = deduce_from_clues(&rounds.engine, known.clues, known.clue_count, &found)
    if ending == OK and found.safe_count + found.mine_count:
        add_deductions(rounds, &found)
        rounds.kind = SHORT_CHAIN if keep_short_chains(rounds, before) else LONG_CHAIN
        return OK
    ending = ending or deduce_with_total(rounds, &found)
    if ending == OK:
        add_deductions(rounds, &found)
    rounds.kind = COUNT if rounds.key_count > before else GUESS
    return ending


cdef Ending deduce_with_total(Rounds* rounds, Deductions* found) noexcept nogil:
    cdef Knowledge* known = &rounds.known
    cdef int mines_left = rounds.total - known.known_mines
    return deduce_from_total(
        &rounds.engine, known.clues, known.clue_count, known.undecided_cells, mines_left, found
    )


cdef bint keep_short_chains(Rounds* rounds, int first) noexcept nogil:
    """Of the keys from `first` on, keeps those that a few clues prove. If there is none, it keeps all."""
    cdef int index, kept = first
    for index in range(first, rounds.key_count):
        if has_proof(&rounds.prover, rounds.keys[index], MOST_CITED):
            rounds.keys[kept] = rounds.keys[index]
            kept += 1
    if kept > first:
        rounds.key_count = kept
    return kept > first


cdef void add_deductions(Rounds* rounds, const Deductions* found) noexcept nogil:
    cdef int index
    for index in range(found.safe_count):
        add_key(rounds, rounds.known.origin + found.safe_cells[index])
    for index in range(found.mine_count):
        add_key(rounds, rounds.known.origin + found.mine_cells[index])
    if found.interior != UNDECIDED:
        add_interior(rounds)


cdef void add_interior(Rounds* rounds) noexcept nogil:
    cdef int spot
    for spot in range(rounds.known.size):
        if rounds.known.verdicts[spot] == UNDECIDED and not touches_clue(&rounds.known, spot):
            add_key(rounds, spot)


cdef inline void add_key(Rounds* rounds, int spot) noexcept nogil:
    rounds.keys[rounds.key_count] = spot
    rounds.key_count += 1
