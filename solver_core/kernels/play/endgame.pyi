"""For other kernels only: see endgame.pxd."""
