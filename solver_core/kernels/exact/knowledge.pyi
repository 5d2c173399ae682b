"""For other kernels only: see knowledge.pxd."""
