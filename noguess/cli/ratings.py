"""A board's rating and its lesson, for people at a terminal."""

from dataclasses import asdict

from noguess.cli import views
from solver_core.board import FLAG
from solver_core.formats.drawing.tiles import solution_tiles
from solver_core.generation import Stats
from solver_core.generation.lessons import Lesson
from solver_core.solving.solution import Verdict


def rating_lines(stats: Stats) -> list[str]:
    """Nothing, unless the board was rated."""
    if stats.stalls is None:
        return []
    stalls = [f"{times} {kind.replace('_', ' ')}" for kind, times in asdict(stats.stalls).items() if times]
    return [
        views.field("Rating", f"{stats.rating}, {stats.difficulty}"),
        views.field("Stalls", ", ".join(stalls) or "none"),
    ]


def lesson_lines(lesson: Lesson | None) -> list[str]:
    """The position, with the flags and what the step proves marked on it, and then the step."""
    if lesson is None:
        return []
    position, step = lesson.position, lesson.step
    verdicts = bytearray(Verdict.MINE if cell == FLAG else Verdict.UNDECIDED for cell in position.cells)
    for verdict, cells in ((Verdict.SAFE, step.safe_cells), (Verdict.MINE, step.mine_cells)):
        for cell in cells:
            verdicts[position.index(cell)] = verdict
    tiles = solution_tiles(position, bytes(verdicts), None)
    return ["", views.grid(tiles, None, ""), views.field("Lesson", step.text)]
