# Guesses that no later information can remove. An *observer* is a cell whose number might tell
# two states apart. Any cell that is not a known mine may come to show a number, so all of them count.

from solver_core.kernels.budget cimport Ending
from solver_core.kernels.play.scenario cimport Scenario


# Group i has the spots from starts[i] up to starts[i + 1].
cdef struct ForcedGuesses:
    int* spots
    int* starts
    bint* even  # whether the group is a plain 50/50
    int count


# The lists last until the engine's next call.
cdef Ending find_forced_guesses(Scenario* scenario, ForcedGuesses* found) noexcept nogil
# Whether the cell is in a plain 50/50.
cdef Ending is_even_guess(Scenario* scenario, int spot, bint* even) noexcept nogil

# A *possible* 50/50 is a pair or a 2x2 that is forced if the undecided cells that wall it are mines.
# Only the square grid is searched for those.
# Adds its chance, in one of its two states, to `chances` at each of its cells and walls. `pseudo` gets a cell
# that is a mine only as part of one, or -1. Both grids are by spot; `risks` are the real mine probabilities.
cdef Ending weigh_possible_5050s(
    Scenario* real, Scenario* supposed, const double* risks, double* chances, int* pseudo
) noexcept nogil
# Whether this cell, with its real mine probability, is a mine only as part of a possible 50/50.
cdef Ending is_pseudo_guess(
    Scenario* real, Scenario* supposed, int spot, double risk, bint* pseudo
) noexcept nogil
