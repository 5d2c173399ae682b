"""For other kernels only: see ordering.pxd."""
