"""Kernels that rest on the square grid: bitboards for dealing, repair, and the count of clicks."""
