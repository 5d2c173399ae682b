# Scores a guess by the positions that it can lead to.
#
# For each number that the cell could show, that position is solved and described by a few features. A
# guess's score is its chance of being safe, plus each feature's expected value times a weight. The weights
# come from paired games: see docs/solver.md.

from solver_core.kernels.budget cimport Status
from solver_core.kernels.play.outlook cimport Outlook


cdef enum:
    FEATURE_COUNT = 28
    MOST_CANDIDATES = 96


cdef struct Candidate:
    int spot
    double risk
    double score
    double features[FEATURE_COUNT]


cdef struct Lookahead:
    double phase_weights[3][FEATURE_COUNT]
    double weights[FEATURE_COUNT]
    double optimism
    int wanted
    int deep_count
    double deep_margin
    Lookahead* inner
    Outlook* deeper
    double* risks  # by spot, as are the next two
    double* inside
    double* walling
    Candidate candidates[MOST_CANDIDATES]
    int candidate_count
    int scored_count  # the first candidates, best first


# The safest live cells, safest first; dead ones only if there is no other. `real` must be the last survey.
cdef void choose_candidates(Lookahead* search, Outlook* real) noexcept nogil
# Leaves at least the `wanted` best scored.
cdef Status score_candidates(Lookahead* search, Outlook* real, Outlook* supposed, int wanted) noexcept nogil
