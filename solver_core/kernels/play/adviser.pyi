"""For other kernels only: see adviser.pxd."""
