"""For other kernels only: see outlook.pxd."""
