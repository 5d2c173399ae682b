# A *window* is some cells of a sheet, from which two small puzzles are cut and solved:
#
# - The *harder* one has only the clues that lie wholly inside. What it proves, the sheet proves.
# - The *easier* one is given the truth about every cell outside. If it cannot be solved, nor can the sheet.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.budget cimport OK, Ending, spend
from solver_core.kernels.exact.engine cimport Deductions, deduce_from_clues, deduce_from_total
from solver_core.kernels.exact.frontier cimport MINE, OPENED, SAFE, UNDECIDED
from solver_core.kernels.exact.knowledge cimport (
    Knowledge, apply_deductions, close_under_pair, close_under_single, decide, list_some_clues, open_cell,
    open_knowledge,
)
from solver_core.kernels.grid cimport steps_from
from solver_core.kernels.puzzles.sheet cimport Sheet, is_cell
from solver_core.kernels.rate.proofs cimport MOST_CITED, has_proof
from solver_core.kernels.rate.rounds cimport SIMPLE_COUNT, Kind

cdef enum:
    SLOT_WORK = 5
    FLIP_WORK = 30

cdef enum Cut:
    HARDER
    EASIER

cdef struct Window:
    Sheet* sheet
    uint8_t* inside  # by spot
    int* cells  # nearest first
    int count
    int core  # the first so many have all their neighbours inside
    int wanted  # the first so many are the lost clues and their neighbours
    int mines  # among the cells that were loaded as undecided
    Knowledge saved  # for a search to go back to


cdef inline bint open_window(Window* window, Sheet* sheet) noexcept nogil:
    """False if the memory ran out."""
    window.sheet, window.count, window.core = sheet, 0, 0
    window.inside = <uint8_t*>allocate_zeroed(&sheet.rounds.arena, sheet.grid.size)
    window.cells = <int*>allocate(&sheet.rounds.arena, (sheet.cell_count + 1) * sizeof(int))
    cdef Ending ending = open_knowledge(&window.saved, &sheet.rounds.arena, sheet.grid)
    return ending == OK and window.inside != NULL and window.cells != NULL


cdef inline void clear_solver(Window* window) noexcept nogil:
    """Between loads, every cell counts as decided. This must precede the first, and follow a rating."""
    cdef Knowledge* known = &window.sheet.rounds.known
    memset(known.verdicts, OPENED, known.grid.size)
    memset(known.undecided, 0, known.grid.size * sizeof(known.undecided[0]))
    memset(known.waiting, 0, known.grid.size)


cdef inline void add_cell(Window* window, int spot) noexcept nogil:
    window.cells[window.count] = spot
    window.count += is_cell(window.sheet, spot) & (not window.inside[spot])
    window.inside[spot] = is_cell(window.sheet, spot)


cdef inline void grow(Window* window, int core) noexcept nogil:
    cdef int spot, step
    while window.core < min(core, window.count):
        spot = window.cells[window.core]
        window.core += 1
        for step in steps_from(window.sheet.grid, spot)[:window.sheet.grid.degree]:
            add_cell(window, spot + step)


cdef inline void take_whole_sheet(Window* window) noexcept nogil:
    cdef int spot
    for spot in window.sheet.cells[:window.sheet.cell_count]:
        add_cell(window, spot)
    window.core = window.count


cdef inline void empty_window(Window* window) noexcept nogil:
    cdef int spot
    unload(window)
    for spot in window.cells[:window.count]:
        window.inside[spot] = False
    window.count = window.core = 0


cdef inline void unload(Window* window) noexcept nogil:
    cdef Knowledge* known = &window.sheet.rounds.known
    cdef int spot
    for spot in window.cells[:window.count]:
        known.verdicts[spot], known.undecided[spot], known.waiting[spot] = OPENED, 0, 0
    known.for_single.count = known.for_pair.count = known.proved_safe.count = 0
    known.undecided_cells = known.known_mines = window.mines = 0
    known.contradicted = False


cdef inline Ending load(Window* window, Cut cut, Kind hardest) noexcept nogil:
    """Loads one of the two puzzles, less its isolated cells, and closes it under `single` or `pair`."""
    cdef const Sheet* sheet = window.sheet
    cdef Knowledge* known = &window.sheet.rounds.known
    cdef const uint8_t* mines = sheet.rounds.mines
    cdef int spot, step, need
    cdef int unknown = window.count if cut == HARDER else window.core
    cdef int shown = window.core if cut == HARDER else window.count
    unload(window)
    for spot in window.cells[:unknown]:
        if sheet.clues_around[spot] and not sheet.is_clue[spot]:
            known.verdicts[spot] = UNDECIDED
            known.undecided_cells += 1
            window.mines += mines[spot]
    for spot in window.cells[:shown]:
        if sheet.is_clue[spot]:
            need = 0
            for step in steps_from(sheet.grid, spot)[:sheet.grid.degree]:
                need += mines[spot + step] & (known.verdicts[spot + step] == UNDECIDED)
            open_cell(known, spot, need)
    if hardest == SIMPLE_COUNT:
        close_under_single(known)
    else:
        close_under_pair(known)
    return spend(sheet.rounds.arena.meter, SLOT_WORK * sheet.grid.degree * window.count)


cdef inline bint has_reached_goal(const Window* window, Cut cut) noexcept nogil:
    cdef const Knowledge* known = &window.sheet.rounds.known
    cdef int spot
    if cut == EASIER:
        return not known.undecided_cells
    for spot in window.cells[:window.wanted]:
        if known.verdicts[spot] == UNDECIDED:
            return False
    return True


cdef inline Ending close_under_short_chains(Window* window, Cut cut) noexcept nogil:
    cdef Sheet* sheet = window.sheet
    cdef Knowledge* known = &sheet.rounds.known
    cdef int spot, before = -1
    cdef Ending ending = OK
    while ending == OK and known.undecided_cells != before:
        before = known.undecided_cells
        for spot in window.cells[:window.count]:
            if known.verdicts[spot] == UNDECIDED and ending == OK:
                if has_proof(&sheet.rounds.prover, spot, MOST_CITED):
                    decide(known, spot, MINE if sheet.rounds.mines[spot] else SAFE)
                    close_under_pair(known)
                    if has_reached_goal(window, cut):
                        return OK
                ending = spend(sheet.rounds.arena.meter, FLIP_WORK * sheet.rounds.prover.flips)
                sheet.rounds.prover.flips = 0
    return ending


cdef inline Ending close_exactly(Window* window, bint with_total) noexcept nogil:
    """With the total, the isolated cells stand for the interior. They are decided if all the others are."""
    cdef Sheet* sheet = window.sheet
    cdef Knowledge* known = &sheet.rounds.known
    cdef int cells = known.undecided_cells + sheet.isolated[0] + sheet.isolated[1]
    cdef int mines = window.mines - known.known_mines + sheet.isolated[1]
    cdef Deductions found
    cdef Ending ending
    list_some_clues(known, window.cells, window.count)
    if with_total:
        ending = deduce_from_total(&sheet.rounds.engine, known.clues, known.clue_count, cells, mines, &found)
    else:
        ending = deduce_from_clues(&sheet.rounds.engine, known.clues, known.clue_count, &found)
    if ending == OK:
        found.interior = UNDECIDED
        apply_deductions(known, &found)
    return ending
