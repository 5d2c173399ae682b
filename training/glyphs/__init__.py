"""Fits the network that tells what each cell of a screenshot shows."""
