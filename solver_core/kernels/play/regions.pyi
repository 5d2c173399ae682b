"""For other kernels only: see regions.pxd."""
