"""What every format is given, and where it leaves whatever is not the board itself."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from solver_core.board import Cell, InputWarning
from solver_core.kernels.budget import Budget

Legend = dict[str, str]
"""From a lower-case symbol to its meaning."""

_MOST_CAPTIONS = 1000
LONGEST_CAPTION = 200
"""Of a longer one, only the start is looked at."""


@dataclass
class Context:
    legend: Legend = field(default_factory=dict)
    """The caller's."""
    budget: Budget | None = None
    first_click: Cell | None = None
    """From a file's name, for a layout that holds none."""
    captions: list[str] = field(default_factory=list)
    """The lines that were set aside. They may state the total, or be rows that were meant."""
    warnings: list[InputWarning] = field(default_factory=list)

    def set_aside(self, lines: Iterable[str]) -> None:
        for line in lines:
            if len(self.captions) >= _MOST_CAPTIONS:
                return
            if caption := line[:LONGEST_CAPTION].strip():
                self.captions.append(caption)

    def warn(self, code: str, detail: str, cells: Iterable[Cell] = ()) -> None:
        if (warning := InputWarning(code, detail, tuple(cells))) not in self.warnings:
            self.warnings.append(warning)
