"""Reasoning that a player can follow: one step at a time, each by the weakest logic that is not stuck."""

from solver_core.solving.explanation.path import explain_layout, explain_position

__all__ = ["explain_layout", "explain_position"]
