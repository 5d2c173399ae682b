from solver_core.kernels.grid cimport Grid


# Whoever copies its `grid` must keep the object too.
cdef class Adjacency:
    cdef Grid grid
    cdef bytes voids, steps, reverses, neighbours

    cdef int fill_tables(self, bytes rows) except -1
