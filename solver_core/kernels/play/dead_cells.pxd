# A cell is dead if it shows the same number in every layout where it is safe: opening it teaches nothing.

from solver_core.kernels.budget cimport Ending
from solver_core.kernels.play.outlook cimport Outlook

# Quick, and never wrongly true. It misses a few, such as those that are dead only because of the total.
cdef bint is_plainly_dead(Outlook* outlook, int spot) noexcept nogil
# Sets dead[spot] for exactly the dead ones of the undecided cells, or for some if the work runs out.
# Every certain cell must be decided. Needs a new survey afterwards.
cdef Ending mark_dead_cells(Outlook* real, Outlook* supposed, unsigned char* dead) noexcept nogil
