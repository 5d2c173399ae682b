# Chooses a guess, in a position with no safe cell and with every certain mine known.

from libc.stdint cimport int64_t

from solver_core.kernels.budget cimport Status
from solver_core.kernels.exact.engine cimport Engine
from solver_core.kernels.exact.knowledge cimport Knowledge
from solver_core.kernels.play.endgame cimport MOST_RANKED
from solver_core.kernels.play.lookahead cimport Lookahead
from solver_core.kernels.play.outlook cimport Outlook


cdef enum Ground:  # the order of advice.Ground
    SEALED_REGION
    ENDGAME
    FORCED_GUESS
    PSEUDO_GUESS
    LOOKAHEAD
    SHORT_LOOKAHEAD  # the work ran out before the last candidate
    SAFEST


cdef struct Option:
    int spot
    double risk
    double score


cdef struct Advice:
    Ground ground
    Option options[MOST_RANKED]  # the guess, then the runners-up
    int option_count
    double win_probability  # negative where the whole game was not searched


cdef struct Adviser:
    Outlook real
    Outlook supposed
    Outlook deeper
    Lookahead* lookahead
    int wanted  # options: a game needs one, and skips the searches that could not change it
    int endgame_layouts
    int64_t endgame_work


cdef Status open_adviser(Adviser* adviser, Engine* engine, Knowledge* known, int mines, int wanted) noexcept nogil
# Both need `real` to be the last survey.
cdef Status choose_guess(Adviser* adviser, Advice* advice) noexcept nogil
cdef void choose_safest(Adviser* adviser, Advice* advice) noexcept nogil
