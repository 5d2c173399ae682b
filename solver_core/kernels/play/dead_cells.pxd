# A cell is *dead* if it shows the same number in every layout where it is safe, so that opening it tells
# nothing new. Any other cell is *live*.
#
# The circuits are run on sets of numbers in place of weights. That is done first for the clues alone, and
# then, for the few cells whose number the total might fix, with a set for each number of mines.

from solver_core.kernels.budget cimport Ending
from solver_core.kernels.exact.knowledge cimport Stack
from solver_core.kernels.play.scenario cimport Scenario

# Quick, and never wrongly true. It misses a few, such as those that are dead only because of the total.
cdef bint is_plainly_dead(Scenario* scenario, int spot) noexcept nogil
# Lists in reading order exactly the dead ones of the undecided cells, or some if the work runs out.
# Every certain cell must be decided.
cdef Ending list_dead_cells(Scenario* scenario, Stack* dead) noexcept nogil
