"""Dealing layouts, and checking a board whose layout is known."""
