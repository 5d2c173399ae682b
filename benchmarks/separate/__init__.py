"""Measures the picture reader."""
