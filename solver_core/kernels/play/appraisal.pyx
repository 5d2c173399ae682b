from libc.math cimport exp
from libc.stdint cimport int64_t, uint64_t

from solver_core.kernels.arena cimport Arena, Mark, mark, rewind
from solver_core.kernels.budget cimport OK, Meter
from solver_core.kernels.exact.component cimport Component
from solver_core.kernels.play.adviser cimport (
    ENDGAME,
    FORCED_GUESS,
    LOOKAHEAD,
    LOOKAHEAD_WORK,
    PSEUDO_GUESS,
    SAFEST,
    SEALED_REGION,
    Advice,
    look_ahead,
)
from solver_core.kernels.play.endgame cimport Ranking, count_wins, rank_first_moves
from solver_core.kernels.play.forced_guesses cimport is_even_guess, is_pseudo_guess
from solver_core.kernels.play.lookahead cimport Level, estimate_cell, estimate_chord
from solver_core.kernels.play.outlook cimport TIE, Outlook, box_at, give_back, hold_back, risk_at, survey
from solver_core.kernels.play.regions cimport (
    LARGEST_REGION,
    Region,
    is_sealed,
    layouts_of_sealed,
    list_layouts,
)


cdef uint64_t cells_in_region(const Guess* guess, const Region* region) noexcept nogil:
    cdef uint64_t cells = 0
    cdef int cell, index
    for cell in range(region.cell_count):
        for index in range(guess.count):
            cells |= <uint64_t>(region.spots[cell] == guess.spots[index]) << cell
    return cells


cdef Ending search_region(
    Adviser* adviser, Component* sealed, double layouts, const Guess* guess, Appraisal* appraisal, bint* done
) noexcept nogil:
    cdef Arena* scratch = &adviser.real.engine.scratch
    cdef Mark start = mark(scratch)
    cdef Region region
    cdef Ranking ranking
    cdef int best = -1, wins = 0
    if layouts > adviser.style.endgame_layouts + 0.5:
        return OK
    # Proving what a poor move wins takes longer than finding the best one.
    cdef int64_t reserve = hold_back(scratch.meter, 3 * adviser.style.endgame_work)
    cdef Ending ending = list_layouts(&adviser.real, sealed, <int>(layouts + 0.5), scratch, &region)
    if ending == OK:
        ending = rank_first_moves(&region, 1, scratch, &ranking)
    if ending == OK:
        best, wins = region.spots[ranking.moves[0].cell], ranking.moves[0].wins
        if guess.count > 1 or guess.spots[0] != best:
            ending = count_wins(&region, cells_in_region(guess, &region), scratch, &wins)
    rewind(scratch, start)
    ending = give_back(scratch.meter, reserve, ending, done)
    if done[0]:
        appraisal.ground = ENDGAME if sealed == NULL else SEALED_REGION
        appraisal.score = wins / <double>region.layout_count
        appraisal.best = Option(
            best, risk_at(&adviser.real, best), ranking.moves[0].wins / <double>region.layout_count
        )
    return ending


cdef Component* sealed_around(const Outlook* real, const Guess* guess) noexcept nogil:
    """The sealed region that has all the guess's cells, or NULL."""
    cdef Component* component = real.places[guess.spots[0]].component
    cdef int index
    for index in range(guess.count):
        if box_at(real, guess.spots[index]) == NULL or real.places[guess.spots[index]].component != component:
            return NULL
    if component.cell_count < real.known.undecided_cells and is_sealed(real, component):
        return component
    return NULL


cdef Ending search(Adviser* adviser, const Guess* guess, Appraisal* appraisal, bint* done) noexcept nogil:
    cdef Outlook* real = &adviser.real
    cdef Component* sealed = sealed_around(real, guess)
    cdef Ending ending = OK
    if real.known.undecided_cells <= LARGEST_REGION:
        ending = search_region(adviser, NULL, exp(real.log_layouts), guess, appraisal, done)
    if ending == OK and not done[0] and sealed != NULL:
        ending = search_region(adviser, sealed, layouts_of_sealed(real, sealed), guess, appraisal, done)
    return ending


cdef Guess simplified(const Outlook* real, const Guess* guess) noexcept nogil:
    """A chord that is no riskier than one of its cells comes to the same: the others are safe if that is."""
    cdef Guess simple = guess[0]
    cdef int index
    for index in range(guess.count):
        if risk_at(real, guess.spots[index]) > guess.risk - TIE:
            simple.spots[0] = guess.spots[index]
            simple.count = 1
    return simple


cdef Ending excuse(Adviser* adviser, const Guess* guess, Appraisal* appraisal, bint* done) noexcept nogil:
    """Finds whether a single cell is a guess that would have to be made in the end."""
    cdef int spot = guess.spots[0]
    cdef Ending ending = is_even_guess(&adviser.real, spot, done)
    appraisal[0] = Appraisal(FORCED_GUESS, 1 - guess.risk, Option(spot, guess.risk, 1 - guess.risk))
    if ending != OK or done[0]:
        return ending
    appraisal.ground = PSEUDO_GUESS
    ending = is_pseudo_guess(&adviser.real, &adviser.supposed, spot, guess.risk, done)
    return survey(&adviser.real) if ending == OK and not done[0] else ending


cdef Ending estimate_both(
    Level* levels, bint deeply, const Guess* guess, Appraisal* appraisal, bint* done
) noexcept nogil:
    cdef Meter* meter = levels.real.engine.scratch.meter
    cdef Level* deeper = levels + 1 if deeply else NULL
    cdef int64_t reserve = hold_back(meter, LOOKAHEAD_WORK)
    cdef Ending ending = estimate_cell(levels, deeper, appraisal.best.spot, &appraisal.best.score)
    if ending == OK and guess.count == 1:
        ending = estimate_cell(levels, deeper, guess.spots[0], &appraisal.score)
    elif ending == OK:
        ending = estimate_chord(levels, levels + 1, guess, &appraisal.score)
    return give_back(meter, reserve, ending, done)


cdef Ending estimate(Adviser* adviser, const Guess* guess, Appraisal* appraisal) noexcept nogil:
    cdef Advice advice
    cdef bint done = False
    cdef Ending ending = look_ahead(adviser, False, &advice)
    if ending != OK:
        return ending
    appraisal.ground = LOOKAHEAD
    appraisal.best = advice.options[0]
    if advice.ground == LOOKAHEAD and guess.count == 1:
        ending = estimate_both(adviser.levels, True, guess, appraisal, &done)
    if ending == OK and not done:
        ending = estimate_both(adviser.levels, False, guess, appraisal, &done)
    if not done:
        appraisal.ground = SAFEST
        appraisal.score = 1 - guess.risk
        appraisal.best.score = 1 - appraisal.best.risk
    return ending


cdef Ending appraise_guess(Adviser* adviser, const Guess* guess, Appraisal* appraisal) noexcept nogil:
    cdef Guess simple = simplified(&adviser.real, guess)
    cdef bint done = False
    cdef Ending ending = search(adviser, guess, appraisal, &done)
    if ending == OK and not done and simple.count == 1:
        ending = excuse(adviser, &simple, appraisal, &done)
    if ending == OK and not done:
        ending = estimate(adviser, &simple, appraisal)
    return ending
