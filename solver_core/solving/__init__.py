"""What a position proves, how likely the rest is, why, and the best move. Begin with solver.py."""
