"""For other kernels only: see dead_cells.pxd."""
