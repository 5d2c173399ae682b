"""A board and its rules: where the mines are, what the player sees, and what a move does."""

from solver_core.board.grid import (
    MAX_SIDE,
    VOID_SYMBOL,
    cells_marked,
    check_first_click,
    check_size,
    checked_voids,
    in_rows,
)
from solver_core.board.layout import Layout
from solver_core.board.position import POSITION_SYMBOLS, POSITION_VALUES, Position, Side
from solver_core.board.presets import PRESETS, Preset, usual_total
from solver_core.board.warnings import InputWarning
from solver_core.kernels.cells import FLAG, HIDDEN, KNOWN_SAFE, MINE, VOID, Cell

__all__ = [
    "FLAG",
    "HIDDEN",
    "KNOWN_SAFE",
    "MAX_SIDE",
    "MINE",
    "POSITION_SYMBOLS",
    "POSITION_VALUES",
    "PRESETS",
    "VOID",
    "VOID_SYMBOL",
    "Cell",
    "InputWarning",
    "Layout",
    "Position",
    "Preset",
    "Side",
    "cells_marked",
    "check_first_click",
    "check_size",
    "checked_voids",
    "in_rows",
    "usual_total",
]
