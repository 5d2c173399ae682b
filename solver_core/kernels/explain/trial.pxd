# A trial asks the exact engine about some chosen clues, copied to a tracker of their own.
# It costs time in proportion to those clues, not to the board: the tracker has their masks and needs, and no
# verdicts.

from solver_core.kernels.arena cimport Arena, allocate
from solver_core.kernels.budget cimport INCONSISTENT, OK, OUT_OF_MEMORY, Ending, Meter, spend
from solver_core.kernels.clues cimport CONFLICT, DEDUCTION, Outcome
from solver_core.kernels.exact.engine cimport Engine, load_clues, open_engine
from solver_core.kernels.exact.knowledge cimport Knowledge, list_some_clues, take_from_clues
from solver_core.kernels.explain.searches cimport Finding, find_easiest
from solver_core.kernels.explain.tracker cimport (
    ON_ANY_GRID,
    SEARCHES,
    Tracker,
    drop_newest,
    enlist,
    enlist_changed,
    gather_changed_component,
    open_tracker,
)
from solver_core.kernels.grid cimport Grid, steps_from


cdef enum:
    WORK_PER_TRIAL = 600  # with the Python around it
    WORK_PER_CLUE = 40
    WORK_PER_LOOK = 60


cdef struct Trial:
    Tracker tracker
    Engine engine
    Meter* meter
    int* chosen
    int chosen_count


cdef inline Ending open_trial(Trial* trial, Arena* arena, const Grid* grid) noexcept nogil:
    trial.meter = arena.meter
    trial.chosen = <int*>allocate(arena, grid.width * grid.height * sizeof(int))
    if trial.chosen == NULL or open_tracker(&trial.tracker, arena, grid, ON_ANY_GRID) != OK:
        return OUT_OF_MEMORY
    return open_engine(&trial.engine, grid, arena.meter)


cdef inline void clear_trial(Trial* trial) noexcept nogil:
    cdef int i
    for i in range(trial.chosen_count):
        trial.tracker.known.undecided[trial.chosen[i]] = trial.tracker.known.needs[trial.chosen[i]] = 0
    trial.chosen_count = 0
    for i in range(<int>SEARCHES):
        while trial.tracker.worklists[i].count:
            drop_newest(&trial.tracker, i)


cdef inline void choose_clue(Trial* trial, const Knowledge* source, int clue) noexcept nogil:
    if source.undecided[clue] and not trial.tracker.known.undecided[clue]:
        trial.tracker.known.undecided[clue] = source.undecided[clue]
        trial.tracker.known.needs[clue] = source.needs[clue]
        enlist(&trial.tracker, clue)
        trial.chosen[trial.chosen_count] = clue
        trial.chosen_count += 1


cdef inline void suppose(Trial* trial, int cell, bint is_mine) noexcept nogil:
    take_from_clues(&trial.tracker.known, cell, is_mine)
    enlist_changed(&trial.tracker)


cdef inline Ending list_chosen(Trial* trial) noexcept nogil:
    list_some_clues(&trial.tracker.known, trial.chosen, trial.chosen_count)
    return spend(trial.meter, WORK_PER_TRIAL + WORK_PER_CLUE * trial.chosen_count)


cdef inline Outcome follow_easy_steps(Trial* trial, Finding* finding) noexcept nogil:
    """Closes the chosen clues under `pair`. After a conflict, `finding` says where it showed."""
    cdef const Grid* grid = &trial.tracker.known.grid
    cdef Outcome outcome = find_easiest(&trial.tracker, finding)
    cdef int i, first, last
    while outcome == DEDUCTION:
        first, last = finding.clues[0], finding.clues[finding.count - 1]
        for i in range(grid.degree):
            if finding.mines >> i & 1:
                suppose(trial, first + steps_from(grid, first)[i], True)
            if finding.safe >> i & 1:
                suppose(trial, last + steps_from(grid, last)[i], False)
        outcome = find_easiest(&trial.tracker, finding)
    return outcome


cdef inline Ending find_layout(Trial* trial, int* spare, int* suspect) noexcept nogil:
    """OK if some layout fits the chosen clues. If INCONSISTENT, the conflict is in `suspect`'s component."""
    cdef Knowledge* known = &trial.tracker.known
    cdef Finding finding
    finding.looks = 0
    cdef bint conflict = follow_easy_steps(trial, &finding) == CONFLICT
    cdef int count, work = WORK_PER_CLUE * trial.chosen_count + WORK_PER_LOOK * finding.looks
    cdef Ending ending = spend(trial.meter, WORK_PER_TRIAL + work)
    if ending == OK and conflict:
        suspect[0] = finding.clues[0]
        return INCONSISTENT
    while ending == OK:
        count = gather_changed_component(&trial.tracker, spare)
        if count == 0:
            break
        # Three clues that are closed under `pair` may conflict; two cannot.
        if count > 2:
            suspect[0] = spare[0]
            list_some_clues(known, spare, count)
            ending = load_clues(&trial.engine, known.clues, known.clue_count)
    return ending
