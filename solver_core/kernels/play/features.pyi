"""For other kernels only: see features.pxd."""
