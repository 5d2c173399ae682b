"""For other kernels only: see engine.pxd."""
