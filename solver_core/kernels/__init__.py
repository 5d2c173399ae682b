"""The hot loops, in Cython. Internal: use them through the modules of `solver_core`."""
