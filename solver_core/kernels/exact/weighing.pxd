# Probabilities: ties the components together by the total, or weighs them by a density.
#
# k mines in the frontier leave C(interior, total - k) ways to fill the interior. On a large board, the k
# that matter may lie far down the tail of the frontier's series, where scaled terms are only floors. So each
# mine is weighed by a *tilt*, which moves the peak of every series there and is divided out at the end.

from solver_core.kernels.arena cimport Arena
from solver_core.kernels.budget cimport Ending
from solver_core.kernels.exact.component cimport Component
from solver_core.kernels.exact.series cimport Circuit


cdef struct Weighing:
    Arena* kept
    Arena* scratch
    Component** components
    int component_count
    int frontier_cells

    Circuit product  # of the components' roots; its own root counts the frontier's layouts
    bint scaled
    double tilt  # kept between calls while it serves, so that counted components stay counted
    double interior_probability
    double log_layouts  # the natural logarithm of their number


# Sets `log_layouts` and `interior_probability`. If the total is INCONSISTENT, `product` is still counted.
cdef Ending count_by_total(Weighing* weighing, int undecided_cells, int mines_left) noexcept nogil
cdef Ending count_by_density(Weighing* weighing, double density) noexcept nogil
# After either count, sets each box's `mine_probability`: 0 or 1 only where that is proved.
cdef Ending find_probabilities(Weighing* weighing) noexcept nogil
