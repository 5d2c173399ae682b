"""For other kernels only: see portrait.pxd."""
