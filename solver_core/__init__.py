"""Minesweeper itself: boards, logic, probabilities, generation, play and formats."""
