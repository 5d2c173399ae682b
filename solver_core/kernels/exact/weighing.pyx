from libc.float cimport DBL_EPSILON, DBL_MIN
from libc.math cimport M_LN2, frexp, lgamma, log, sqrt
from libc.string cimport memset

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.budget cimport INCONSISTENT, OK, OUT_OF_MEMORY, OUT_OF_WORK
from solver_core.kernels.exact.component cimport root_of
from solver_core.kernels.exact.frontier cimport Box
from solver_core.kernels.exact.series cimport (
    FLOOR,
    PLAIN_CELLS,
    Join,
    Series,
    allocate_series,
    count_upward,
    measure_series,
    spread_downward,
)
from solver_core.kernels.grid cimport MOST_NEIGHBOURS

cdef extern from *:
    const double SOUND_WEIGHT "0x1p-200"  # so far above FLOOR that floored terms cannot show in a double
    const double STEEPEST_TILT "0x1p40"


cdef enum:
    UNSCALED = -1  # in place of a tilt
    MOST_RETILTS = 40


cdef double WAYS[<int>MOST_NEIGHBOURS + 1][<int>MOST_NEIGHBOURS + 1]  # to put m mines in a box of n cells


cdef void fill_pascals_triangle() noexcept:
    cdef int cells, mines
    for cells in range(MOST_NEIGHBOURS + 1):
        WAYS[cells][0] = 1
        for mines in range(1, cells + 1):
            WAYS[cells][mines] = WAYS[cells - 1][mines - 1] + WAYS[cells - 1][mines]


fill_pascals_triangle()


cdef inline double share(double as_mine, double as_safe) noexcept nogil:
    if as_mine == 0 or as_safe == 0:
        return as_mine != 0
    return min(max(as_mine / (as_mine + as_safe), DBL_MIN), 1 - DBL_EPSILON / 2)


cdef void weigh_leaves(Component* component, double tilt) noexcept nogil:
    cdef int index, mines, exponent = 0
    cdef double mantissa = 1 if tilt == UNSCALED else frexp(tilt, &exponent), power
    cdef Box* box
    cdef Series* leaf
    for index in range(component.box_count):
        box = component.boxes + index
        power = 1
        for mines in range(box.most + 1):
            if mines >= box.fewest:
                leaf = component.circuit.states + box.first_state + (mines - box.fewest)
                leaf.exponent = exponent * mines
                leaf.settled = False
                if leaf.length:
                    leaf.inside[0] = WAYS[box.size][mines] * power
            power *= mantissa


cdef Ending count_component(Weighing* weighing, Component* component) noexcept nogil:
    cdef double tilt = weighing.tilt if weighing.scaled else <double>UNSCALED
    cdef Ending ending = OK
    if component.counted_tilt == tilt:
        return OK
    component.counted_tilt = 0
    if component.circuit.outside == NULL:
        ending = allocate_series(&component.circuit, weighing.kept, 0)
    if ending == OK:
        weigh_leaves(component, tilt)
        ending = count_upward(&component.circuit, weighing.scaled, weighing.kept.meter)
    if ending == OK:
        component.counted_tilt = tilt
    return ending


cdef Ending count_frontier(Weighing* weighing) noexcept nogil:
    """Multiplies the components in a balanced tree. Its first leaf is 1, for a frontier of none."""
    cdef Circuit* product = &weighing.product
    cdef int index, leaves = weighing.component_count + 1
    cdef double* unit = <double*>allocate_zeroed(weighing.scratch, 2 * sizeof(double))
    cdef Ending ending
    product.states = <Series*>allocate_zeroed(weighing.scratch, 2 * leaves * sizeof(Series))
    product.joins = <Join*>allocate(weighing.scratch, leaves * sizeof(Join))
    if unit == NULL or product.states == NULL or product.joins == NULL:
        return OUT_OF_MEMORY
    product.leaf_count = leaves
    product.state_count = 2 * leaves - 1
    product.join_count = leaves - 1
    unit[0] = 1
    product.states[0] = Series(unit, unit + 1, 0, 1, 0, True)
    for index in range(leaves - 1):
        ending = count_component(weighing, weighing.components[index])
        if ending != OK:
            return ending
        product.states[index + 1] = root_of(&weighing.components[index].circuit)[0]
        product.joins[index] = Join(2 * index, 2 * index + 1, leaves + index)
    measure_series(product)
    ending = allocate_series(product, weighing.scratch, leaves)
    return count_upward(product, weighing.scaled, weighing.kept.meter) if ending == OK else ending


cdef int weigh_interior(Weighing* weighing, int interior, int mines_left) noexcept nogil:
    """Sets the root's `outside` to the interior's ways, untilted, over the most. Returns that term."""
    cdef Series* root = root_of(&weighing.product)
    cdef double tilt = weighing.tilt if weighing.scaled else 1
    cdef double least = FLOOR if weighing.scaled else 0
    cdef int spare = mines_left - root.fewest  # term t leaves spare - t mines for the interior
    cdef int first = max(0, spare - interior), last = min(root.length - 1, spare), peak = first, term
    if first > last:
        return 0
    while peak < last and spare - peak > (interior - spare + peak + 1) * tilt:
        peak += 1
    root.outside[peak] = 1
    for term in range(peak, last):
        root.outside[term + 1] = max(
            least, root.outside[term] * (spare - term) / ((interior - spare + term + 1) * tilt)
        )
    for term in range(peak, first, -1):
        root.outside[term - 1] = max(
            least, root.outside[term] * ((interior - spare + term) * tilt) / (spare - term + 1)
        )
    return peak


cdef int heaviest_term(const Series* series) noexcept nogil:
    cdef int term, heaviest = 0
    for term in range(series.length):
        if series.inside[term] > series.inside[heaviest]:
            heaviest = term
    return heaviest


cdef void conclude(Weighing* weighing, int interior, int mines_left, int peak, double weight) noexcept nogil:
    cdef Series* root = root_of(&weighing.product)
    cdef int term, spare = mines_left - root.fewest
    cdef double as_mine = 0, as_safe = 0
    for term in range(root.length):
        root.outside[term] /= weight
        as_mine += root.inside[term] * root.outside[term] * (spare - term)
        as_safe += root.inside[term] * root.outside[term] * (interior - spare + term)
    weighing.interior_probability = share(as_mine, as_safe)
    weighing.log_layouts = (
        log(weight) + lgamma(interior + 1) - lgamma(spare - peak + 1) - lgamma(interior - spare + peak + 1)
    )
    if weighing.scaled:
        weighing.log_layouts += root.exponent * M_LN2 - (root.fewest + peak) * log(weighing.tilt)


cdef Ending count_by_total(Weighing* weighing, int undecided_cells, int mines_left) noexcept nogil:
    cdef int interior = undecided_cells - weighing.frontier_cells, peak, term
    cdef double weight, too_low = 1 / STEEPEST_TILT, too_high = STEEPEST_TILT
    cdef Series* root
    cdef Ending ending
    weighing.scaled = undecided_cells > PLAIN_CELLS
    if weighing.scaled and weighing.tilt == 0:
        weighing.tilt = max(mines_left, 1) / <double>max(undecided_cells - mines_left, 1)

    for _ in range(MOST_RETILTS):
        ending = count_frontier(weighing)
        if ending != OK:
            return ending
        root = root_of(&weighing.product)
        peak = weigh_interior(weighing, interior, mines_left)
        weight = 0
        for term in range(root.length):
            weight += root.inside[term] * root.outside[term]
        if weight == 0:
            return INCONSISTENT
        if weight >= SOUND_WEIGHT or not weighing.scaled:
            conclude(weighing, interior, mines_left, peak, weight)
            return OK
        if heaviest_term(root) < peak:
            too_low = weighing.tilt
        else:
            too_high = weighing.tilt
        weighing.tilt = sqrt(too_low * too_high)
    return OUT_OF_WORK


cdef Ending count_by_density(Weighing* weighing, double density) noexcept nogil:
    cdef int term
    weighing.scaled = True
    weighing.tilt = density / (1 - density)
    weighing.interior_probability = density
    cdef Ending ending = count_frontier(weighing)
    if ending == OK:
        for term in range(root_of(&weighing.product).length):
            root_of(&weighing.product).outside[term] = 1
    return ending


cdef void read_leaves(Component* component) noexcept nogil:
    cdef Box* box
    cdef Series* leaf
    cdef double as_mine, as_safe, weight
    cdef int index, mines
    for index in range(component.box_count):
        box = component.boxes + index
        leaf = component.circuit.states + box.first_state
        as_mine = as_safe = 0
        for mines in range(box.fewest, box.most + 1):
            if leaf.length:
                weight = leaf.inside[0] * leaf.outside[0]
                as_mine += weight * mines
                as_safe += weight * (box.size - mines)
            leaf += 1
        box.mine_probability = share(as_mine, as_safe)


cdef Ending find_probabilities(Weighing* weighing) noexcept nogil:
    cdef Circuit* circuit
    cdef int index
    for index in range(weighing.component_count):
        circuit = &weighing.components[index].circuit
        memset(circuit.outside, 0, circuit.term_count * sizeof(double))
    cdef Ending ending = spread_downward(&weighing.product, weighing.scaled, weighing.kept.meter)
    for index in range(weighing.component_count):
        if ending == OK:
            circuit = &weighing.components[index].circuit
            ending = spread_downward(circuit, weighing.scaled, weighing.kept.meter)
            read_leaves(weighing.components[index])
    return ending
