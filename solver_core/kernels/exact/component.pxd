# Compiles a component into a circuit, by dynamic programming over its tree decomposition.
#
# A table covers some of the boxes. Its states are the ways in which those can supply mines to the clues
# that are still open (states.h). Only states that lead to a whole layout are kept, so the
# circuit alone tells what the clues prove, before anything is counted.

from libc.stdint cimport uint64_t

from solver_core.kernels.arena cimport Arena
from solver_core.kernels.budget cimport Ending
from solver_core.kernels.exact.frontier cimport Box, Clue, Frontier
from solver_core.kernels.exact.series cimport Circuit, Series


cdef struct Component:
    Clue* clues
    Box* boxes
    int clue_count
    int box_count
    int cell_count
    Circuit circuit
    # For the engine's cache:
    double counted_tilt  # what the circuit was last counted with; 0 if it was not
    uint64_t hash
    Component* next_in_cache


cdef inline Series* root_of(const Circuit* circuit) noexcept nogil:
    return circuit.states + circuit.state_count - 1


# Fills in a zeroed component that has its clues. What it points to goes in `kept`.
cdef Ending compile_component(
    Component* component, Frontier* frontier, Arena* scratch, Arena* kept
) noexcept nogil
