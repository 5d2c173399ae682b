"""Trains the network that forecasts positions for the look-ahead. kernels/play/network.pxd describes it.

    python -m training.network solver_core/kernels/play/network.bin

It learns by temporal differences. Each position's target comes from the positions that followed it, down to
an endgame whose chance to win is exact. Three games in four are expert.

The games are played by the look-ahead's features alone, so train again after any change to those, or to the
network's inputs. The shipped weights are from the default options, with NumPy 2.4.6 on x86-64. To judge new
ones quickly, benchmarks/lookahead.py makes the look-ahead guess in endgames, where the worth of every move is
known exactly.
"""

import os

# Before NumPy loads. Its threads would compete with the games for cores, and change the order of its sums.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
