from libc.math cimport exp, log
from libc.string cimport memset

from solver_core.kernels.budget cimport INCONSISTENT, OK
from solver_core.kernels.exact.component cimport Component
from solver_core.kernels.exact.frontier cimport MINE, SAFE, UNDECIDED, Box
from solver_core.kernels.exact.knowledge cimport OUTSIDE, Knowledge, count_neighbours
from solver_core.kernels.play.dead_cells cimport is_plainly_dead
from solver_core.kernels.play.outlook cimport box_at, risk_at, suppose_number, survey


cdef enum Feature:
    STUCK
    STUCK_RISK
    STUCK_SECOND_RISK
    ONE_SAFE
    ONE_SAFE_RISK
    TWO_SAFE
    TWO_SAFE_RISK
    FEW_SAFE
    NO_WAY_OUT
    ZERO
    MINES_FOUND
    SURPRISE
    DEAD_SAFE
    SAFE_REACH
    SAFE_ZERO
    STUCK_ZERO
    STUCK_INTERIOR
    SAFE_SHARED
    # Of the guess itself.
    IN_FIFTY
    WALLS_FIFTY
    INTERIOR
    REACH
    INTERIOR_REACH
    BORDER
    BOTH_FIFTY
    DEEP_STUCK
    DEEP_ONE
    DEEP_FEW


cdef enum:
    SMALL_INTERIOR = 30
    ENOUGH_SAFE = 5


cdef double FRONTIER_MARGIN = 0.88
cdef double INTERIOR_MARGIN = 0.92
cdef double NEGLIGIBLE = 0.004
cdef double TIE = 1e-9


cdef struct Prospects:
    int safe_cells
    int dead_safe
    int reach
    int mines
    double least_risk
    double second_risk
    double no_zero
    int safest
    int shared
    int best_safe
    double best_zero


cdef int count_interior_neighbours(const Outlook* outlook, int spot) noexcept nogil:
    cdef int neighbour, near, count = 0
    for neighbour in range(8):
        near = spot + outlook.known.offsets[neighbour]
        count += outlook.known.verdicts[near] == UNDECIDED and box_at(outlook, near) == NULL
    return count


cdef double zero_chance(const Outlook* outlook, int spot) noexcept nogil:
    """Roughly, that none of the cell's undecided neighbours is a mine."""
    cdef double chance = 1, risk
    cdef int neighbour, near
    for neighbour in range(8):
        near = spot + outlook.known.offsets[neighbour]
        if outlook.known.verdicts[near] == UNDECIDED:
            risk = risk_at(outlook, near)
            chance *= 1 - risk if risk < 1 else 1
    return chance


cdef inline void note_safe_cell(Prospects* next, Outlook* outlook, int spot) noexcept nogil:
    cdef double zero
    if next.safe_cells >= ENOUGH_SAFE and next.reach >= 6:
        return
    if is_plainly_dead(outlook, spot):
        next.dead_safe += 1
    else:
        next.safe_cells += 1
        next.reach += count_interior_neighbours(outlook, spot)
        zero = zero_chance(outlook, spot)
        next.no_zero *= 1 - zero
        if zero > next.best_zero + TIE:
            next.best_zero = zero
            next.best_safe = spot
        next.shared += count_interior_neighbours(outlook, spot) <= 1


cdef inline void note_risk(Prospects* next, double risk) noexcept nogil:
    next.second_risk = max(next.least_risk, min(next.second_risk, risk))
    next.least_risk = min(next.least_risk, risk)


cdef void assess(Outlook* outlook, Prospects* next) noexcept nogil:
    cdef Knowledge* known = outlook.known
    cdef Component* component
    cdef Box* box
    cdef int number, index, cell
    next[0] = Prospects(0, 0, 0, known.known_mines, 1, 1, 1, -1, 0, -1, -1)
    for index in range(known.proved_safe.count):
        if known.verdicts[known.proved_safe.spots[index]] == SAFE:
            note_safe_cell(next, outlook, known.proved_safe.spots[index])
    if outlook.interior_cells and outlook.interior_probability == 0:
        next.safe_cells += outlook.interior_cells
    elif outlook.interior_probability < 1:
        for _ in range(min(outlook.interior_cells, 2)):
            note_risk(next, outlook.interior_probability)
    for number in range(outlook.engine.weighing.component_count):
        component = outlook.engine.weighing.components[number]
        for index in range(component.box_count):
            box = component.boxes + index
            if box.mine_probability == 1:
                next.mines += box.size
            for cell in range(box.size):
                if box.mine_probability == 0:
                    note_safe_cell(next, outlook, known.origin + box.cells[cell])
                elif box.mine_probability < next.second_risk and next.safe_cells < 3:
                    if not is_plainly_dead(outlook, known.origin + box.cells[cell]):
                        if box.mine_probability < next.least_risk:
                            next.safest = known.origin + box.cells[cell]
                        note_risk(next, box.mine_probability)
    if next.least_risk == 1:
        next.least_risk = 0.5 if outlook.log_layouts > TIE else 0
    if next.second_risk == 1:
        next.second_risk = next.least_risk
    if outlook.log_layouts < TIE:
        next.safe_cells = ENOUGH_SAFE


cdef void describe(Outlook* after, const Outlook* real, const Prospects* next, double chance, double* features) noexcept nogil:
    if next.safe_cells == 0:
        features[<int>STUCK] += chance
        features[<int>STUCK_RISK] += chance * next.least_risk
        features[<int>STUCK_SECOND_RISK] += chance * next.second_risk
        if next.safest < 0:
            features[<int>STUCK_INTERIOR] += chance
        else:
            features[<int>STUCK_ZERO] += chance * zero_chance(after, next.safest)
    elif next.safe_cells == 1:
        features[<int>ONE_SAFE] += chance
        features[<int>ONE_SAFE_RISK] += chance * next.least_risk
    elif next.safe_cells == 2:
        features[<int>TWO_SAFE] += chance
        features[<int>TWO_SAFE_RISK] += chance * next.least_risk
    elif next.safe_cells < ENOUGH_SAFE:
        features[<int>FEW_SAFE] += chance
    if 0 < next.safe_cells < ENOUGH_SAFE:
        features[<int>SAFE_ZERO] += chance * (1 - next.no_zero)
        features[<int>SAFE_SHARED] += chance * (next.shared > 0)
    if next.safe_cells and not next.reach:
        features[<int>NO_WAY_OUT] += chance
    features[<int>SAFE_REACH] += chance * min(next.reach, 6) / 6
    features[<int>DEAD_SAFE] += chance * min(next.dead_safe, 2) / 2
    features[<int>MINES_FOUND] += chance * min(next.mines - real.known.known_mines, 4) / 4


cdef bint is_promising(const Outlook* real, int spot) noexcept nogil:
    """For an interior cell: in a corner or a nook, or two steps from a clue in a row or column."""
    cdef const Knowledge* known = real.known
    cdef const unsigned char* clues = known.undecided
    return (
        real.interior_cells < SMALL_INTERIOR
        or clues[spot - 2] | clues[spot + 2] | clues[spot - 2 * known.stride] | clues[spot + 2 * known.stride]
        or count_neighbours(known, spot, UNDECIDED) <= 3
    )


cdef void add_candidate(Lookahead* search, int spot, double risk) noexcept nogil:
    cdef int place = min(search.candidate_count, MOST_CANDIDATES - 1)
    if search.candidate_count == MOST_CANDIDATES and risk > search.candidates[place].risk - TIE:
        return
    search.candidate_count = place + 1
    while place and search.candidates[place - 1].risk > risk + TIE:
        search.candidates[place].spot = search.candidates[place - 1].spot
        search.candidates[place].risk = search.candidates[place - 1].risk
        place -= 1
    search.candidates[place].spot = spot
    search.candidates[place].risk = risk


cdef void choose_candidates(Lookahead* search, Outlook* real) noexcept nogil:
    cdef Knowledge* known = real.known
    cdef double risk, best_safety = 0
    cdef int spot, safest = -1
    search.candidate_count = search.scored_count = 0
    for spot in range(known.size):
        if known.verdicts[spot] != UNDECIDED:
            continue
        search.risks[spot] = risk = risk_at(real, spot)
        if safest < 0 or risk < search.risks[safest] - TIE:
            safest = spot
        if risk == 1 or 1 - risk < FRONTIER_MARGIN * best_safety:
            continue
        if box_at(real, spot) == NULL and (1 - risk < INTERIOR_MARGIN * best_safety or not is_promising(real, spot)):
            continue
        if not is_plainly_dead(real, spot):
            add_candidate(search, spot, risk)
            best_safety = max(best_safety, 1 - risk)
    while search.candidate_count and 1 - search.candidates[search.candidate_count - 1].risk < FRONTIER_MARGIN * best_safety:
        search.candidate_count -= 1
    if search.candidate_count == 0:
        add_candidate(search, safest, search.risks[safest])


cdef inline double weighted(const Lookahead* search, const Candidate* candidate) noexcept nogil:
    cdef double score = 1 - candidate.risk
    cdef int feature
    for feature in range(FEATURE_COUNT):
        score += search.weights[feature] * candidate.features[feature]
    return score


cdef void describe_guess(const Lookahead* search, const Outlook* real, Candidate* candidate) noexcept nogil:
    cdef int spot = candidate.spot
    cdef double safety = 1 - candidate.risk, cap = min(safety, candidate.risk)
    cdef double* features = candidate.features
    memset(features, 0, FEATURE_COUNT * sizeof(double))
    features[<int>IN_FIFTY] = min(search.inside[spot], cap)
    features[<int>WALLS_FIFTY] = min(search.walling[spot], cap)
    features[<int>BOTH_FIFTY] = min(search.inside[spot] + search.walling[spot], cap)
    features[<int>INTERIOR] = safety * (box_at(real, spot) == NULL)
    features[<int>REACH] = safety * count_neighbours(real.known, spot, UNDECIDED) / 8
    features[<int>INTERIOR_REACH] = safety * count_interior_neighbours(real, spot) / 8
    features[<int>BORDER] = safety * (count_neighbours(real.known, spot, OUTSIDE) > 0)


cdef double expected_number(const Lookahead* search, const Knowledge* known, int spot) noexcept nogil:
    cdef int neighbour
    cdef double expected = 0
    for neighbour in range(8):
        if known.verdicts[spot + known.offsets[neighbour]] == UNDECIDED:
            expected += search.risks[spot + known.offsets[neighbour]]
    return expected


cdef Status look_deeper(Lookahead* search, Outlook* real, Outlook* after, Prospects* next, double chance, double* features) noexcept nogil:
    cdef Candidate shallow, opened
    cdef Lookahead* inner = search.inner
    cdef Status status
    cdef int neighbour, near
    if next.safe_cells >= ENOUGH_SAFE or (next.safe_cells and next.best_safe < 0):
        return OK
    memset(&shallow, 0, sizeof(Candidate))
    describe(after, real, next, 1, shallow.features)
    inner.weights = search.weights
    if next.safe_cells:
        opened.spot = next.best_safe
        opened.risk = 0
        for neighbour in range(8):
            near = opened.spot + after.known.offsets[neighbour]
            inner.risks[near] = risk_at(after, near)
        status = score(inner, after, search.deeper, &opened, 0, False)
        if opened.score > 2 * TIE:
            features[<int>(DEEP_ONE if next.safe_cells == 1 else DEEP_FEW)] += chance * (opened.score - weighted(search, &shallow))
        return status
    choose_candidates(inner, after)
    status = score_all(inner, after, search.deeper, 1)
    if inner.scored_count and inner.candidates[0].score > 2 * TIE:
        features[<int>DEEP_STUCK] += chance * (inner.candidates[0].score - weighted(search, &shallow))
    return status


cdef Status score(
    Lookahead* search, Outlook* real, Outlook* supposed, Candidate* candidate, double to_beat, bint deep
) noexcept nogil:
    """Tries the likeliest numbers first, and stops with a score of 0 once the rest cannot make up."""
    cdef int spot = candidate.spot, feature, number, outcomes = 0
    cdef int known_mines = count_neighbours(real.known, spot, MINE)
    cdef int most = count_neighbours(real.known, spot, UNDECIDED)
    cdef double expected = expected_number(search, real.known, spot)
    cdef double chance, safety = 1 - candidate.risk, unseen = safety
    cdef int below = <int>expected, above = below + 1
    cdef Status status
    cdef Prospects next
    describe_guess(search, real, candidate)
    candidate.score = 0
    while (unseen > NEGLIGIBLE * safety or (outcomes < 2 and unseen > TIE)) and (below >= 0 or above <= most):
        if weighted(search, candidate) + search.optimism * unseen < to_beat:
            return OK
        if above > most or (below >= 0 and expected - below < above - expected):
            number = below
            below -= 1
        else:
            number = above
            above += 1
        suppose_number(supposed, real, spot, known_mines + number)
        status = survey(supposed)
        if status == INCONSISTENT:
            continue
        if status != OK:
            return status
        chance = exp(supposed.log_layouts - real.log_layouts)
        unseen -= chance
        outcomes += 1
        assess(supposed, &next)
        describe(supposed, real, &next, chance, candidate.features)
        if deep and chance > 0.03:
            status = look_deeper(search, real, supposed, &next, chance, candidate.features)
            if status != OK:
                return status
        if number == 0:
            candidate.features[<int>ZERO] += chance
        if chance > 0:
            candidate.features[<int>SURPRISE] -= chance * log(chance / safety)
    for feature in range(<int>IN_FIFTY):
        candidate.features[feature] *= safety / max(safety - unseen, TIE)
    candidate.score = max(weighted(search, candidate), 2 * TIE) if outcomes > 1 else TIE
    return OK


cdef Status score_candidates(Lookahead* search, Outlook* real, Outlook* supposed, int wanted) noexcept nogil:
    cdef Candidate candidate
    cdef double to_beat
    cdef double late = min(max((40 - real.log_layouts) / 30, 0), 1)
    cdef double early = (1 - late) * min(max((16 - real.known.clue_count) / 12.0, 0), 1)
    cdef int index, place
    cdef Status status
    for index in range(FEATURE_COUNT):
        search.weights[index] = early * search.phase_weights[0][index] + (1 - early - late) * search.phase_weights[1][index] + late * search.phase_weights[2][index]
    status = score_all(search, real, supposed, max(wanted, search.deep_count))
    if status != OK or search.deep_count < 2:
        return status
    cdef int close = 0
    cdef double best = search.candidates[0].score, last = 2
    for index in range(min(search.scored_count, search.deep_count)):
        candidate = search.candidates[index]
        if candidate.score > best - search.deep_margin and candidate.score < last - TIE and candidate.score > 2 * TIE:
            last = candidate.score
            search.candidates[index] = search.candidates[close]
            search.candidates[close] = candidate
            close += 1
    if close < 2:
        return OK
    search.scored_count = close
    for index in range(close):
        candidate = search.candidates[index]
        status = score(search, real, supposed, &candidate, 0, True)
        if status != OK:
            return status
        place = index
        while place and search.candidates[place - 1].score < candidate.score - TIE:
            search.candidates[place] = search.candidates[place - 1]
            place -= 1
        search.candidates[place] = candidate
    return OK


cdef Status score_all(Lookahead* search, Outlook* real, Outlook* supposed, int wanted) noexcept nogil:
    cdef Candidate candidate
    cdef double to_beat
    cdef int index, place
    cdef Status status
    for index in range(search.candidate_count):
        candidate.spot = search.candidates[index].spot
        candidate.risk = search.candidates[index].risk
        to_beat = search.candidates[wanted - 1].score if search.scored_count >= wanted else 0
        if search.scored_count and search.deep_count:
            to_beat = max(to_beat, search.candidates[0].score - search.deep_margin)
        status = score(search, real, supposed, &candidate, to_beat, False)
        if status != OK:
            return status
        if candidate.score > 0:
            place = search.scored_count
            search.scored_count += 1
            while place and search.candidates[place - 1].score < candidate.score - TIE:
                search.candidates[place] = search.candidates[place - 1]
                place -= 1
            search.candidates[place] = candidate
    return OK
