"""For other kernels only: see traits.pxd."""
