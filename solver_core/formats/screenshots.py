"""A screenshot as a position, with what its reader doubts put into words."""

from solver_core.board import HIDDEN, Cell, Position, usual_total
from solver_core.box import Edges
from solver_core.formats.context import Context
from solver_core.formats.results import Reading
from solver_core.formats.text_positions import warn_of_shown_mines
from solver_core.formats.totals import Stated


def read(data: bytes, crop: Edges | None, context: Context) -> Reading:
    from solver_core.pictures import read_picture  # It loads NumPy and Pillow, which text does not need.

    seen = read_picture(data, crop, context.budget)
    position, doubted = seen.position, set(seen.uncertain_cells)
    if doubted:
        context.warn(
            "uncertain_cells",
            "Some cells could not be read with certainty. In solving they count as hidden.",
            seen.uncertain_cells,
        )
    if seen.cut_off_sides:
        doubted.update(clues := _clues_along(seen.cut_off_sides, position))
        context.warn(
            "cut_off",
            f"The board may go on past the picture's edge ({', '.join(seen.cut_off_sides)}). The numbers "
            "along it may count mines that are out of sight, so in solving they count as hidden.",
            clues,
        )
    warn_of_shown_mines(seen.shown_mines, context)
    stated: tuple[Stated, ...] = ()
    if seen.counter is not None and not seen.cut_off_sides:
        # The counter leaves out the flags, so any cell that may or may not be one puts the total in doubt.
        meaning = "unsure" if seen.uncertain_cells or seen.shown_mines else "left"
        stated = (Stated(seen.counter, meaning, "The counter"),)
    uncertain_cells = tuple(sorted(doubted, key=lambda cell: cell[::-1]))
    return Reading.plain(position)._replace(stated=stated, uncertain_cells=uncertain_cells, box=seen.box)


def _clues_along(sides: list[str], position: Position) -> list[Cell]:
    """A zero holds whatever lies beyond."""
    right, bottom = position.width - 1, position.height - 1
    return [
        (x, y)
        for y in range(position.height)
        for x in range(position.width)
        if 0 < position[x, y] < HIDDEN
        and any(
            {"left": x == 0, "top": y == 0, "right": x == right, "bottom": y == bottom}[side]
            for side in sides
        )
    ]


def warn_of_no_total(position: Position, context: Context) -> None:
    usual = usual_total(position.width, position.height)
    hint = f": a {position.width}x{position.height} board usually has {usual}." if usual else "."
    context.warn("no_total", f"The picture gives no total, so there are no probabilities. Give mines{hint}")
