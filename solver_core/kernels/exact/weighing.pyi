"""For other kernels only: see weighing.pxd."""
