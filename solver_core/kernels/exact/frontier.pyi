"""For other kernels only: see frontier.pxd."""
