"""For other kernels only: see lookahead.pxd."""
