"""For other kernels only: see shown_numbers.pxd."""
