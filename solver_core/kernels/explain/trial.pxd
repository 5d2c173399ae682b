# A trial asks the exact engine about some chosen clues, copied to a sheet of their own.
# It costs time in proportion to those clues, not to the board.

from solver_core.kernels.arena cimport Arena, allocate
from solver_core.kernels.budget cimport INCONSISTENT, OK, OUT_OF_MEMORY, Meter, Ending, spend
from solver_core.kernels.exact.engine cimport Engine, load_clues, open_engine
from solver_core.kernels.exact.frontier cimport Clue
from solver_core.kernels.explain.rules cimport CONFLICT, Finding, close_under_pair
from solver_core.kernels.explain.sheet cimport (
    COMPONENTS,
    MARGIN,
    PAIRS,
    SINGLES,
    Search,
    Sheet,
    drop_newest,
    gather_changed_component,
    open_sheet,
    write_clue,
)


cdef enum:
    WORK_PER_TRIAL = 600  # with the Python around it
    WORK_PER_CLUE = 40
    WORK_PER_LOOK = 60


cdef struct Trial:
    Sheet sheet
    Engine engine
    Meter* meter
    int* chosen
    int chosen_count
    Clue* packed
    int packed_count


cdef inline Ending open_trial(Trial* trial, Arena* arena, int width, int height, int size) noexcept nogil:
    cdef int searches = 1 << <int>SINGLES | 1 << <int>PAIRS | 1 << <int>COMPONENTS
    trial.meter = arena.meter
    trial.chosen = <int*>allocate(arena, size * sizeof(int))
    trial.packed = <Clue*>allocate(arena, size * sizeof(Clue))
    if trial.chosen == NULL or trial.packed == NULL:
        return OUT_OF_MEMORY
    if not open_sheet(&trial.sheet, arena, width + MARGIN, size, searches):
        return OUT_OF_MEMORY
    return open_engine(&trial.engine, width, height, arena.meter)


cdef inline void clear_trial(Trial* trial) noexcept nogil:
    cdef int i
    for i in range(trial.chosen_count):
        write_clue(&trial.sheet, trial.chosen[i], 0, 0)
    trial.chosen_count = 0
    for i in range(<int>COMPONENTS + 1):
        while trial.sheet.lengths[i]:
            drop_newest(&trial.sheet, <Search>i)


cdef inline void choose_clue(Trial* trial, const Sheet* source, int clue) noexcept nogil:
    if source.undecided[clue] and not trial.sheet.undecided[clue]:
        write_clue(&trial.sheet, clue, source.undecided[clue], source.need[clue])
        trial.chosen[trial.chosen_count] = clue
        trial.chosen_count += 1


cdef inline void pack_clues(Trial* trial, const Sheet* sheet, const int* clues, int count) noexcept nogil:
    """Puts clues in the engine's form."""
    cdef int i, clue
    trial.packed_count = 0
    for i in range(count):
        clue = clues[i]
        if sheet.undecided[clue]:
            trial.packed[trial.packed_count] = Clue(
                clue % sheet.stride - MARGIN,
                clue // sheet.stride - MARGIN,
                sheet.undecided[clue],
                sheet.need[clue],
            )
            trial.packed_count += 1


cdef inline Ending pack_chosen(Trial* trial) noexcept nogil:
    pack_clues(trial, &trial.sheet, trial.chosen, trial.chosen_count)
    return spend(trial.meter, WORK_PER_TRIAL + WORK_PER_CLUE * trial.chosen_count)


cdef inline Ending find_layout(Trial* trial, int size, int* spare, int* suspect) noexcept nogil:
    """OK if some layout fits the chosen clues. If INCONSISTENT, the conflict is in `suspect`'s component."""
    cdef Finding finding
    finding.looks = 0
    cdef bint conflict = close_under_pair(&trial.sheet, &finding) == CONFLICT
    cdef int count, work = WORK_PER_CLUE * trial.chosen_count + WORK_PER_LOOK * finding.looks
    cdef Ending ending = spend(trial.meter, WORK_PER_TRIAL + work)
    if ending == OK and conflict:
        suspect[0] = finding.clues[0]
        return INCONSISTENT
    while ending == OK:
        count = gather_changed_component(&trial.sheet, size, spare)
        if count == 0:
            break
        # Three clues that are closed under `pair` may conflict; two cannot.
        if count > 2:
            suspect[0] = spare[0]
            pack_clues(trial, &trial.sheet, spare, count)
            ending = load_clues(&trial.engine, trial.packed, trial.packed_count)
    return ending
