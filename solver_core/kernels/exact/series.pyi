"""For other kernels only: see series.pxd."""
