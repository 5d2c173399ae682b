"""Turns the steps for a padded position, `Part.whole`, into steps for the part that the player sees."""

from collections.abc import Sequence
from dataclasses import replace

from solver_core.board import Cell
from solver_core.solving.explanation.wording import cell_names, cells_named_in, with_cells_moved
from solver_core.solving.logic import Logic, Step
from solver_core.solving.parts import Part


def steps_in(part: Part, of_whole: Sequence[Step]) -> tuple[Step, ...]:
    """Only a step's text names cells that are out of sight. A step that decides only such cells is dropped,
    unless a later step may rest on it."""
    kept: list[Step] = []
    wanted: set[Cell] = set()
    counts_later = False
    for step in reversed(of_whole):
        safe, mines = part.clearly_seen(step.safe_cells), part.in_sight(step.mine_cells)
        if safe or mines or counts_later or not wanted.isdisjoint(step.safe_cells + step.mine_cells):
            clues, text = part.in_sight(step.clues), _text_in(part, step.text)
            kept.append(replace(step, clues=clues, safe_cells=safe, mine_cells=mines, text=text))
            wanted.update(near for clue in step.clues for near in part.whole.neighbours(clue))
            counts_later |= step.logic == Logic.MINE_COUNT
    return tuple(reversed(kept))


def _text_in(part: Part, of_whole: str) -> str:
    text = with_cells_moved(of_whole, -part.left, -part.top)
    unseen = [cell for cell in cells_named_in(text) if not part.position.has(cell)]
    verb = "is" if len(unseen) == 1 else "are"
    return f"{text} Here {cell_names(unseen)} {verb} out of sight." if unseen else text
