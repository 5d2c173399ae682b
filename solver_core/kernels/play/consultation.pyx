# What the adviser has to say about one analysed position.

from libc.math cimport exp
from libc.stdint cimport int64_t, uint8_t

from solver_core.kernels.arena cimport allocate_zeroed
from solver_core.kernels.budget cimport INCONSISTENT, OK, OUT_OF_MEMORY, Meter, Ending, check
from solver_core.kernels.exact.analysis cimport Analysis
from solver_core.kernels.exact.engine cimport Deductions, list_deductions
from solver_core.kernels.exact.frontier cimport MINE, SAFE, UNDECIDED
from solver_core.kernels.exact.knowledge cimport Knowledge, cell_at, count_neighbours, spot_of
from solver_core.kernels.play.adviser cimport (
    DEEP,
    NORMAL,
    Advice,
    Adviser,
    Effort,
    choose_guess,
    open_adviser,
    set_effort,
)
from solver_core.kernels.play.appraisal cimport Appraisal, appraise_guesses, appraise_in_endgame, fields_of
from solver_core.kernels.play.dead_cells cimport mark_dead_cells
from solver_core.kernels.play.forced_guesses cimport ForcedGuesses, find_forced_guesses
from solver_core.kernels.play.outlook cimport (
    NO_TOTAL,
    Outlook,
    give_back,
    hold_back,
    risk_at,
    suppose_number,
    survey,
)


cdef enum:
    DEAD_CELL_WORK = 5_000_000
    DEAD_CELL_WORK_PER_CELL = 2000


cdef double ONE_LAYOUT = 0.5  # a logarithm of the layouts that is below that of two


cdef Ending find_progress(Outlook* real, Outlook* supposed, int spot, double* chance) noexcept nogil:
    cdef int number, least = count_neighbours(real.known, spot, MINE)
    cdef int safe_before = real.known.proved_safe.count + (real.known.verdicts[spot] == UNDECIDED)
    cdef Deductions found
    cdef Ending ending
    chance[0] = 0
    for number in range(least, least + count_neighbours(real.known, spot, UNDECIDED) + 1):
        suppose_number(supposed, real, spot, number)
        ending = survey(supposed)
        if ending == INCONSISTENT:
            continue
        if ending == OK:
            ending = list_deductions(supposed.engine, True, &found)
        if ending != OK:
            return ending
        if (
            supposed.known.proved_safe.count + found.safe_count > safe_before
            or (found.interior == SAFE and supposed.interior_cells)
            or supposed.log_layouts < ONE_LAYOUT
        ):
            chance[0] += exp(supposed.log_layouts - real.log_layouts)
    return OK


cdef class Consultation:
    cdef Analysis analysis
    cdef Knowledge* known
    cdef Adviser adviser

    def __cinit__(self, Analysis analysis not None, mines, int effort=NORMAL):
        cdef int total = NO_TOTAL if mines is None else mines
        if not NORMAL <= effort <= DEEP:
            raise ValueError(f"No effort has the rank {effort}.")
        self.analysis = analysis
        self.known = &analysis.known
        check(open_adviser(&self.adviser, &analysis.engine, self.known, total, True))
        set_effort(&self.adviser, <Effort>effort)

    cdef int checked_spot(self, cell) except -1:
        x, y = cell
        if not (0 <= x < self.known.width and 0 <= y < self.known.height):
            raise ValueError(f"{x},{y} is off the board.")
        if self.known.verdicts[spot_of(self.known, x, y)] not in (UNDECIDED, SAFE):
            raise ValueError(f"{x},{y} is neither undecided nor safe.")
        return spot_of(self.known, x, y)

    cdef int look(self) except -1:
        cdef Ending ending
        with nogil:
            ending = survey(&self.adviser.real)
        return check(ending)

    def forced_guesses_and_dead_cells(self):
        cdef Meter* meter = &self.analysis.budget.meter
        cdef uint8_t* dead = <uint8_t*>allocate_zeroed(&self.analysis.engine.lasting, self.known.size)
        cdef ForcedGuesses forced
        cdef Ending ending = OUT_OF_MEMORY if dead == NULL else OK
        cdef int64_t reserve
        cdef bint finished
        cdef int group, index
        with nogil:
            if ending == OK:
                ending = survey(&self.adviser.real)
            if ending == OK:
                ending = find_forced_guesses(&self.adviser.real, &forced)
        check(ending)
        cells = [cell_at(self.known, forced.spots[index]) for index in range(forced.starts[forced.count])]
        groups = [cells[forced.starts[group]:forced.starts[group + 1]] for group in range(forced.count)]
        with nogil:
            reserve = hold_back(meter, DEAD_CELL_WORK + DEAD_CELL_WORK_PER_CELL * self.known.size)
            ending = mark_dead_cells(&self.adviser.real, &self.adviser.supposed, dead)
            ending = give_back(meter, reserve, ending, &finished)
        check(ending)
        return groups, [cell_at(self.known, index) for index in range(self.known.size) if dead[index]]

    def best_guess(self):
        cdef Advice advice
        cdef Ending ending
        cdef int index
        self.look()
        with nogil:
            ending = choose_guess(&self.adviser, &advice)
        check(ending)
        options = [
            (cell_at(self.known, advice.options[index].spot), advice.options[index].score)
            for index in range(advice.option_count)
        ]
        return <int>advice.ground, options, advice.win_probability if advice.win_probability >= 0 else None

    def appraise(self, cells):
        cdef int index, spot, count = len(cells)
        cdef Appraisal* appraisals = <Appraisal*>allocate_zeroed(
            &self.analysis.engine.lasting, count * sizeof(Appraisal)
        )
        cdef Ending ending
        check(OUT_OF_MEMORY if appraisals == NULL else OK)
        self.look()
        for index, cell in enumerate(cells):
            appraisals[index].guess.spots[0] = spot = self.checked_spot(cell)
            appraisals[index].guess.count = 1
            if self.known.verdicts[spot] == UNDECIDED:
                appraisals[index].guess.risk = risk_at(&self.adviser.real, spot)
        with nogil:
            if self.known.proved_safe.count:
                ending = appraise_in_endgame(&self.adviser, appraisals, count)
            else:
                ending = appraise_guesses(&self.adviser, appraisals, count)
        check(ending)
        return [
            fields_of(appraisals + index, self.known) if appraisals[index].done else None
            for index in range(count)
        ]

    def progress(self, cells):
        cdef double chance = 0
        cdef Ending ending
        cdef int spot
        self.look()
        chances = []
        for cell in cells:
            spot = self.checked_spot(cell)
            with nogil:
                ending = find_progress(&self.adviser.real, &self.adviser.supposed, spot, &chance)
            check(ending)
            chances.append(chance)
        return chances
