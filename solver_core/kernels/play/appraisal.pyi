"""For other kernels only: see appraisal.pxd."""
