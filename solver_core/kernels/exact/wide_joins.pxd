from solver_core.kernels.arena cimport Arena
from solver_core.kernels.budget cimport Ending
from solver_core.kernels.exact.component cimport Component
from solver_core.kernels.exact.decomposition cimport Decomposition


cdef Ending join_tables(Component* component, Decomposition* plan, Arena* scratch, Arena* kept) noexcept nogil
