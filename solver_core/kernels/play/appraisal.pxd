# What any guess is worth, beside the adviser's best on the same scale. The first scale that applies is used:
#
#   ENDGAME          the chance to win with perfect play
#   SEALED_REGION    the chance to clear the guess's region. The rest of the board is independent of it, so
#                    the ratio of two such scores is also that of the chances to win
#   FORCED_GUESS,    the guess is one that the adviser takes without scoring it, so it is its own best. This
#   PSEUDO_GUESS     is a rule of thumb: at times the other side shows a more useful number
#   LOOKAHEAD        an estimate, with both guesses searched to the same depth
#   SAFEST           the chance of being safe, where the look-ahead outgrows its allowance

from solver_core.kernels.budget cimport Ending
from solver_core.kernels.play.adviser cimport Adviser, Ground, Option
from solver_core.kernels.play.outlook cimport Guess


cdef struct Appraisal:
    Ground ground
    double score
    Option best  # an estimate may put it below the guess


# As for `choose_guess`, no cell may be safe, and `real` must be the last survey. The risk must be below 1.
cdef Ending appraise_guess(Adviser* adviser, const Guess* guess, Appraisal* appraisal) noexcept nogil
