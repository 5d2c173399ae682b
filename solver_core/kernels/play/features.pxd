# The features by which the look-ahead scores a guess. Each is an expected value over the guess's outcomes,
# in which hitting a mine counts as 0. "Safe cells" and "risks" are those of live cells.

from solver_core.kernels.play.scenario cimport Scenario


cdef enum Feature:
    # Of the position after the guess.
    STUCK  # it has no safe cell
    STUCK_RISK  # then, the least risk
    STUCK_SECOND_RISK
    STUCK_INTERIOR  # and whether that is the interior's
    ONE_SAFE
    ONE_SAFE_RISK  # then, the least risk of the other cells
    TWO_SAFE
    TWO_SAFE_RISK
    FEW_SAFE  # three or four
    SAFE_ZERO  # with one to four, the chance that one of them starts an opening
    SAFE_REACH  # the safe cells' interior neighbours, over FULL_REACH
    ZERO  # the guess itself started an opening
    SURPRISE  # what its number told, in nats
    DEEPER  # what looking one more move ahead changed in the position's value
    # Of the guessed cell.
    REACH  # its undecided neighbours, over the grid's degree
    INTERIOR_REACH
    FIFTY_FIFTY  # the chance of the 50/50s that opening it now would prevent
    FEATURE_COUNT


cdef enum:
    PLENTY_SAFE = 5  # as good as any more
    FULL_REACH = 6


cdef struct Prospects:
    int safe_cells
    int reach
    int next_safe_cell  # the likeliest to start an opening, or -1
    double its_zero_chance
    double no_zero_chance
    double least_risk
    double second_risk
    bint interior_is_safest


# The scenario must be the last one evaluated.
cdef void assess(Scenario* scenario, Prospects* prospects) noexcept nogil
cdef void add_outcome(const Prospects* prospects, double chance, double* features) noexcept nogil
cdef int count_interior_neighbours(const Scenario* scenario, int spot) noexcept nogil
