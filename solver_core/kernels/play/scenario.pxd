# A *scenario* is a position that the adviser weighs, real or supposed: what is known, and its probabilities.
#
# Scenarios share one engine, so the components that a supposition leaves alone are not compiled again. The
# engine holds one weighing at a time, so only the scenario that was evaluated last may be asked about its
# boxes.

from libc.stdint cimport uint32_t

from solver_core.kernels.budget cimport Ending
from solver_core.kernels.exact.component cimport Component
from solver_core.kernels.exact.engine cimport Engine
from solver_core.kernels.exact.frontier cimport Box, Verdict
from solver_core.kernels.exact.knowledge cimport Knowledge
from solver_core.kernels.exact.series cimport Series
from solver_core.kernels.grid cimport MOST_NEIGHBOURS

cdef extern from *:
    const double TIE "1e-9"  # closer values count as equal, so that rounding never decides a move


ctypedef uint32_t NumberSet  # bit n stands for the number n

cdef enum:
    NO_TOTAL = -1


cdef struct Place:
    Box* box
    Component* component


cdef struct Scenario:
    Engine* engine
    Knowledge* known
    int mines  # or NO_TOTAL: then nothing is weighed, and only the clues count
    Place* places  # by spot, and set only in the frontier
    uint32_t* placed  # by spot: the last evaluation that had it in the frontier
    uint32_t evaluation
    NumberSet* numbers  # room for any component's states, so that asking if a cell is dead cannot fail
    int interior_cells
    double interior_probability
    double log_layouts


# The undecided cells that one click opens: one, or for a chord several.
cdef struct Guess:
    int spots[<int>MOST_NEIGHBOURS]
    int count
    double risk  # that any of them is a mine


cdef inline Box* box_at(const Scenario* scenario, int spot) noexcept nogil:
    """NULL outside the frontier."""
    return scenario.places[spot].box if scenario.placed[spot] == scenario.evaluation else NULL


cdef inline double risk_at(const Scenario* scenario, int spot) noexcept nogil:
    """The mine probability of an undecided cell."""
    cdef Box* box = box_at(scenario, spot)
    return scenario.interior_probability if box == NULL else box.mine_probability


cdef inline bint can_occur(const Scenario* scenario, const Series* leaf) noexcept nogil:
    """Whether some layout gives a box the number of mines that this leaf stands for."""
    return leaf.length and (scenario.mines == NO_TOTAL or leaf.outside[0] != 0)


# With no knowledge given, the scenario gets its own, for suppositions.
cdef Ending open_scenario(
    Scenario* scenario, Engine* engine, Knowledge* known, Knowledge* like
) noexcept nogil
cdef Ending evaluate(Scenario* scenario) noexcept nogil
# The last step of `evaluate`, for when the engine has just weighed this very knowledge.
cdef Ending adopt_weighing(Scenario* scenario) noexcept nogil

# Suppositions: start from another scenario, add to it, then evaluate it or ask for its chance.
cdef void start_from(Scenario* supposed, const Scenario* real) noexcept nogil
cdef void suppose(Scenario* supposed, int spot, Verdict verdict) noexcept nogil
cdef void suppose_safe(Scenario* supposed, const Scenario* real, const Guess* guess) noexcept nogil
cdef void suppose_number(Scenario* supposed, const Scenario* real, int spot, int number) noexcept nogil
cdef Ending find_chance(Scenario* supposed, const Scenario* real, double* chance) noexcept nogil
