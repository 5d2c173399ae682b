"""Trains the network that judges the look-ahead's close calls."""

import os

# Before NumPy loads. Its threads would fight the games for the cores, and change the order of its sums.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
