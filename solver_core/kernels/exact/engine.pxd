# The exact engine as other kernels use it: load some clues, then ask for deductions or probabilities.
#
# It remembers the components that it has compiled, so a caller that changes a few clues between calls
# pays only for the components that changed. It is fastest on clues that are closed under `pair`.
# An open engine must stay where it is in memory.

from libc.stdint cimport uint8_t, uint16_t

from solver_core.kernels.arena cimport Arena
from solver_core.kernels.budget cimport Ending, Meter
from solver_core.kernels.exact.component cimport Component
from solver_core.kernels.exact.frontier cimport Clue, Frontier, Verdict
from solver_core.kernels.exact.weighing cimport Weighing
from solver_core.kernels.grid cimport Grid


cdef struct Engine:
    Arena lasting  # until the engine closes
    Arena kept  # compiled components, until the cache is emptied
    Arena scratch  # until the next clues are loaded
    Frontier frontier
    Component** cache
    size_t cache_size
    size_t cached_states
    size_t loaded_states
    Weighing weighing  # holds the loaded components


# The cells are in no set order. The lists last until the engine's next call.
cdef struct Deductions:
    int safe_count
    int mine_count
    uint16_t* safe_cells
    uint16_t* mine_cells
    Verdict interior  # of every undecided cell that no clue touches


# Close it even if opening failed. The grid must outlast it.
cdef Ending open_engine(Engine* engine, const Grid* grid, Meter* meter) noexcept nogil
cdef void close_engine(Engine* engine) noexcept nogil
cdef void forget_components(Engine* engine) noexcept nogil

cdef Ending load_clues(Engine* engine, const Clue* clues, int count) noexcept nogil

# The `enumeration` and `mine_count` rule sets.
cdef Ending deduce_from_clues(Engine* engine, const Clue* clues, int count, Deductions* found) noexcept nogil
cdef Ending deduce_from_total(
    Engine* engine, const Clue* clues, int count, int undecided_cells, int mines_left, Deductions* found
) noexcept nogil
# What the loaded clues prove alone or, if `weighed`, in the latest weighing.
cdef Ending list_deductions(Engine* engine, bint weighed, Deductions* found) noexcept nogil
# Sets fits[k] to whether the loaded clues' own cells can hold k mines, for k from 0 to their number.
cdef Ending list_totals(Engine* engine, uint8_t* fits) noexcept nogil
