"""For other kernels only: see rounds.pxd."""
