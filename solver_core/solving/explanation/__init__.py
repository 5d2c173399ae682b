"""Reasoning that a player can follow: one step at a time, each by the weakest logic that is not stuck.

    path           chooses the next step, for a position or for a whole game
    patterns       steps by `single` and `pair`, which kernels/explain finds among the changed clues
    suppositions   steps by `enumeration`; `chains` words them
    counting       steps by `mine_count`
    shrinking      cuts a proof down until it needs every clue
    shortest       the fewest steps to one cell, for hints

When `pair` is stuck, the exact engine says which cells are certain. For each, the search supposes the
opposite, takes ever more of the nearest clues until no layout fits, and shrinks them. The shortest proof goes
first. The costly case is a huge frontier with a total at or next to the least or the most that fits: each
`mine_count` step then cites most of the frontier.
"""

from solver_core.solving.explanation.path import explain_layout, explain_position

__all__ = ["explain_layout", "explain_position"]
