"""Choosing a guess, and playing whole games."""
