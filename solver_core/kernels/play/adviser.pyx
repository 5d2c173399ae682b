from libc.math cimport exp
from libc.string cimport memset

from solver_core.kernels.arena cimport Arena, Mark, allocate_zeroed, mark, rewind
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Meter
from solver_core.kernels.exact.component cimport Component
from solver_core.kernels.exact.frontier cimport UNDECIDED
from solver_core.kernels.play.endgame cimport Ranking, rank_first_moves
from solver_core.kernels.play.forced_guesses cimport ForcedGuesses, find_forced_guesses, weigh_looming_guesses
from solver_core.kernels.play.lookahead cimport FEATURE_COUNT, Candidate, choose_candidates, score_candidates
from solver_core.kernels.play.outlook cimport give_back, hold_back, open_outlook, risk_at
from solver_core.kernels.play.regions cimport (
    LARGEST_REGION,
    Region,
    is_sealed,
    layouts_of_sealed,
    list_layouts,
)

from solver_core.kernels.play import weights


cdef enum:
    ENDGAME_LAYOUTS = 2000
    ENDGAME_WORK = 20_000_000
    LOOKAHEAD_WORK = 200_000_000


cdef double TIE = 1e-9
cdef double PHASE_WEIGHTS[3][FEATURE_COUNT]
PHASE_WEIGHTS = [[w[0] for w in weights.WEIGHTS.values()]] * 3


cdef Status open_adviser(Adviser* adviser, Engine* engine, Knowledge* known, int mines, int wanted) noexcept nogil:
    cdef Lookahead* lookahead = <Lookahead*>allocate_zeroed(&engine.lasting, 2 * sizeof(Lookahead))
    cdef double* grids = <double*>allocate_zeroed(&engine.lasting, 5 * known.size * sizeof(double))
    if lookahead == NULL or grids == NULL:
        return OUT_OF_MEMORY
    lookahead.risks = grids
    lookahead.inside = grids + known.size
    lookahead.walling = grids + 2 * known.size
    lookahead.phase_weights = PHASE_WEIGHTS
    lookahead.inner = lookahead + 1
    lookahead.inner.risks = grids + 3 * known.size
    lookahead.inner.inside = lookahead.inner.walling = grids + 4 * known.size
    lookahead.deeper = &adviser.deeper
    open_outlook(&adviser.deeper, engine, NULL, known)
    adviser.lookahead = lookahead
    adviser.wanted = lookahead.wanted = wanted
    adviser.endgame_layouts = ENDGAME_LAYOUTS
    adviser.endgame_work = ENDGAME_WORK
    adviser.real.mines = mines
    cdef Status status = open_outlook(&adviser.real, engine, known, known)
    return open_outlook(&adviser.supposed, engine, NULL, known) if status == OK else status


cdef inline void advise(Advice* advice, Ground ground, int spot, double risk) noexcept nogil:
    advice.ground = ground
    advice.options[0] = Option(spot, risk, 1 - risk)
    advice.option_count = 1


cdef void choose_safest(Adviser* adviser, Advice* advice) noexcept nogil:
    cdef int spot
    advice.win_probability = -1
    advise(advice, SAFEST, -1, 2)
    for spot in range(adviser.real.known.size):
        if adviser.real.known.verdicts[spot] == UNDECIDED:
            if risk_at(&adviser.real, spot) < advice.options[0].risk - TIE:
                advise(advice, SAFEST, spot, risk_at(&adviser.real, spot))


cdef Status search_region(Adviser* adviser, Component* sealed, double layouts, Advice* advice) noexcept nogil:
    """Gives advice, unless the region proves too large for the endgame's allowance."""
    cdef Arena* scratch = &adviser.real.engine.scratch
    cdef Mark start = mark(scratch)
    cdef Region region
    cdef Ranking ranking
    cdef bint finished
    cdef int index, spot
    if layouts > adviser.endgame_layouts + 0.5:
        return OK
    cdef int64_t reserve = hold_back(scratch.meter, adviser.endgame_work)
    cdef Status status = list_layouts(&adviser.real, sealed, <int>(layouts + 0.5), scratch, &region)
    if status == OK:
        status = rank_first_moves(&region, adviser.wanted, scratch, &ranking)
    rewind(scratch, start)
    status = give_back(scratch.meter, reserve, status, &finished)
    if finished:
        advice.ground = ENDGAME if sealed == NULL else SEALED_REGION
        advice.option_count = ranking.count
        for index in range(ranking.count):
            spot = region.spots[ranking.moves[index].cell]
            advice.options[index] = Option(
                spot, risk_at(&adviser.real, spot), ranking.moves[index].wins / <double>region.layout_count
            )
        if sealed == NULL:
            advice.win_probability = advice.options[0].score
    return status


cdef Status search_endgame(Adviser* adviser, Advice* advice) noexcept nogil:
    if adviser.real.known.undecided_cells > LARGEST_REGION:
        return OK
    return search_region(adviser, NULL, exp(adviser.real.log_layouts), advice)


cdef Status search_sealed_regions(Adviser* adviser, Advice* advice) noexcept nogil:
    cdef Outlook* real = &adviser.real
    cdef Component* component
    cdef Advice whole
    cdef Status status = OK
    cdef int index
    for index in range(real.engine.weighing.component_count):
        component = real.engine.weighing.components[index]
        if component.cell_count < real.known.undecided_cells and is_sealed(real, component):
            status = search_region(adviser, component, layouts_of_sealed(real, component), advice)
            if status != OK or advice.option_count:
                break
    if status == OK and advice.option_count and adviser.wanted > 1:
        # The rest of the board is independent, so the move is also the best for the whole game.
        whole.win_probability = -1
        status = search_endgame(adviser, &whole)
        advice.win_probability = whole.win_probability
    return status


cdef Status take_forced_guess(Adviser* adviser, Advice* advice) noexcept nogil:
    cdef ForcedGuesses forced
    cdef int index, first
    cdef Status status = find_forced_guesses(&adviser.real, &forced)
    if status == OK and forced.first_even >= 0:
        first = forced.starts[forced.first_even]
        advice.ground = FORCED_GUESS
        advice.option_count = min(forced.starts[forced.first_even + 1] - first, adviser.wanted)
        for index in range(advice.option_count):
            advice.options[index] = Option(forced.spots[first + index], 0.5, 0.5)
    return status


cdef Status look_ahead(Adviser* adviser, Advice* advice) noexcept nogil:
    cdef Lookahead* search = adviser.lookahead
    cdef Meter* meter = adviser.real.engine.scratch.meter
    cdef Candidate* candidate
    cdef int index, pseudo = -1
    cdef bint finished
    choose_candidates(search, &adviser.real)
    advise(advice, SAFEST, search.candidates[0].spot, search.candidates[0].risk)
    memset(search.inside, 0, 2 * adviser.real.known.size * sizeof(double))

    cdef int64_t reserve = hold_back(meter, LOOKAHEAD_WORK // 2)
    cdef Status status = weigh_looming_guesses(
        &adviser.real, &adviser.supposed, search.risks, search.inside, search.walling, &pseudo
    )
    status = give_back(meter, reserve, status, &finished)
    if status != OK or pseudo >= 0:
        if pseudo >= 0:
            advise(advice, PSEUDO_GUESS, pseudo, search.risks[pseudo])
        return status

    reserve = hold_back(meter, LOOKAHEAD_WORK)
    status = score_candidates(search, &adviser.real, &adviser.supposed, search.wanted)
    status = give_back(meter, reserve, status, &finished)
    if search.scored_count:
        advice.ground = LOOKAHEAD if finished else SHORT_LOOKAHEAD
        advice.option_count = min(search.scored_count, adviser.wanted, <int>MOST_RANKED)
        for index in range(advice.option_count):
            candidate = search.candidates + index
            advice.options[index] = Option(candidate.spot, candidate.risk, candidate.score)
    return status


cdef Status choose_guess(Adviser* adviser, Advice* advice) noexcept nogil:
    cdef Status status = OK
    advice.option_count = 0
    advice.win_probability = -1
    if adviser.wanted == 1:  # as good as the searches' choice, and it halves their layouts
        status = take_forced_guess(adviser, advice)
    if status == OK and not advice.option_count:
        status = search_sealed_regions(adviser, advice)
    if status == OK and not advice.option_count:
        status = search_endgame(adviser, advice)
    if status == OK and not advice.option_count and adviser.wanted > 1:
        status = take_forced_guess(adviser, advice)
    if status == OK and not advice.option_count:
        status = look_ahead(adviser, advice)
    return status
