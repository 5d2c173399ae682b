from solver_core.kernels.exact.component cimport Component
from solver_core.kernels.exact.frontier cimport SAFE, UNDECIDED, Box
from solver_core.kernels.exact.knowledge cimport Knowledge
from solver_core.kernels.grid cimport steps_from
from solver_core.kernels.play.dead_cells cimport is_plainly_dead
from solver_core.kernels.play.scenario cimport TIE, box_at, risk_at


cdef int count_interior_neighbours(const Scenario* scenario, int spot) noexcept nogil:
    cdef int step, near, count = 0
    for step in steps_from(&scenario.known.grid, spot)[:scenario.known.grid.degree]:
        near = spot + step
        count += scenario.known.verdicts[near] == UNDECIDED and box_at(scenario, near) == NULL
    return count


cdef double zero_chance(const Scenario* scenario, int spot) noexcept nogil:
    """That no uncertain neighbour is a mine, as if they were independent."""
    cdef double chance = 1
    cdef int step, near
    for step in steps_from(&scenario.known.grid, spot)[:scenario.known.grid.degree]:
        near = spot + step
        if scenario.known.verdicts[near] == UNDECIDED and risk_at(scenario, near) < 1:
            chance *= 1 - risk_at(scenario, near)
    return chance


cdef void note_safe_cell(Prospects* prospects, Scenario* scenario, int spot) noexcept nogil:
    cdef bint has_enough = prospects.safe_cells >= PLENTY_SAFE and prospects.reach >= FULL_REACH
    if has_enough or is_plainly_dead(scenario, spot):
        return
    cdef double chance = zero_chance(scenario, spot)
    prospects.safe_cells += 1
    prospects.reach += count_interior_neighbours(scenario, spot)
    prospects.no_zero_chance *= 1 - chance
    if chance > prospects.its_zero_chance + TIE:
        prospects.next_safe_cell = spot
        prospects.its_zero_chance = chance


cdef inline void note_risk(Prospects* prospects, double risk) noexcept nogil:
    prospects.second_risk = max(prospects.least_risk, min(prospects.second_risk, risk))
    prospects.least_risk = min(prospects.least_risk, risk)


cdef void note_box(Prospects* prospects, Scenario* scenario, const Box* box) noexcept nogil:
    cdef int index, spot
    for index in range(box.size):
        spot = scenario.known.grid.origin + box.cells[index]
        if box.mine_probability == 0:
            note_safe_cell(prospects, scenario, spot)
        elif box.mine_probability < prospects.second_risk and prospects.safe_cells <= 2:
            if not is_plainly_dead(scenario, spot):
                prospects.interior_is_safest &= box.mine_probability > prospects.least_risk - TIE
                note_risk(prospects, box.mine_probability)


cdef void assess(Scenario* scenario, Prospects* prospects) noexcept nogil:
    cdef Knowledge* known = scenario.known
    cdef Component* component
    cdef int number, index
    prospects[0] = Prospects(0, 0, -1, -1, 1, 1, 1, True)
    for index in range(known.proved_safe.count):
        if known.verdicts[known.proved_safe.spots[index]] == SAFE:
            note_safe_cell(prospects, scenario, known.proved_safe.spots[index])
    if scenario.interior_probability == 0:
        prospects.safe_cells += scenario.interior_cells
    else:
        for _ in range(min(scenario.interior_cells, 2)):
            note_risk(prospects, scenario.interior_probability)
    for number in range(scenario.engine.weighing.component_count):
        component = scenario.engine.weighing.components[number]
        for index in range(component.box_count):
            note_box(prospects, scenario, component.boxes + index)

    if scenario.log_layouts < TIE:  # one layout: the game is won
        prospects.safe_cells = PLENTY_SAFE
    if prospects.least_risk == 1:  # only dead cells are left, and they are mostly 50/50s
        prospects.least_risk = 0.5
    if prospects.second_risk == 1:
        prospects.second_risk = prospects.least_risk


cdef void add_outcome(const Prospects* prospects, double chance, double* features) noexcept nogil:
    if prospects.safe_cells == 0:
        features[<int>STUCK] += chance
        features[<int>STUCK_RISK] += chance * prospects.least_risk
        features[<int>STUCK_SECOND_RISK] += chance * prospects.second_risk
        features[<int>STUCK_INTERIOR] += chance * prospects.interior_is_safest
    elif prospects.safe_cells == 1:
        features[<int>ONE_SAFE] += chance
        features[<int>ONE_SAFE_RISK] += chance * prospects.least_risk
    elif prospects.safe_cells == 2:
        features[<int>TWO_SAFE] += chance
        features[<int>TWO_SAFE_RISK] += chance * prospects.least_risk
    elif prospects.safe_cells < PLENTY_SAFE:
        features[<int>FEW_SAFE] += chance
    if prospects.safe_cells < PLENTY_SAFE:
        features[<int>SAFE_ZERO] += chance * (1 - prospects.no_zero_chance)
    features[<int>SAFE_REACH] += chance * min(prospects.reach, <int>FULL_REACH) / <int>FULL_REACH
