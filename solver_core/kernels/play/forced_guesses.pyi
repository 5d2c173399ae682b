"""For other kernels only: see forced_guesses.pxd."""
