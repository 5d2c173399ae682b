"""For other kernels only: see decomposition.pxd."""
