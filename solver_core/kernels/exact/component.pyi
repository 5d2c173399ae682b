"""For other kernels only: see component.pxd."""
