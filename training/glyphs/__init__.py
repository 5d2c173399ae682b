"""Fits the network that names the tiles of a screenshot."""
