"""Reads a position as people have it: typed, exported by another program, or as a screenshot."""

from collections.abc import Mapping, Sequence

from solver_core.board import HIDDEN, KNOWN_SAFE, Position, cells_marked
from solver_core.errors import InvalidRequest
from solver_core.formats import totals
from solver_core.formats.box import BoxLike
from solver_core.formats.context import Context
from solver_core.formats.pictures import screenshots
from solver_core.formats.reading import position_in
from solver_core.formats.results import Reading, ReadPosition, Written
from solver_core.formats.stated_topology import TilingLike, given_topology
from solver_core.formats.table import FORMATS, POSITION_FORMATS, check_holds
from solver_core.formats.text import legends
from solver_core.formats.text.continues import parse_sides
from solver_core.kernels.budget import Budget
from solver_core.solving.solution import needs_whole_board


def read_position(
    source: Position | bytes | str | Sequence[object] | Mapping[str, object],
    legend: Mapping[str, str] | str | None = None,
    budget: Budget | None = None,
    *,
    crop: BoxLike | None = None,
    continues: Sequence[str] | str | None = None,
    topology: TilingLike | None = None,
    wrap: bool | None = None,
) -> ReadPosition:
    """Reads what a player sees, as people type it, as other programs export it, or from a screenshot.

    The plain form has a row on each line, or `/` between rows, with 0 to 8 for an opened cell, `?` for a
    hidden one, `F` for a flag, `~` for a void and `S` for a safe cell that shows no number. Where the
    topology allows them, `9` and `a` to `g` are the clues from 9 to 16. Most other notations are read too.

    Args:
        source: The content of a file (not its name) as bytes or text, a list of row strings, a matrix, a
            NumPy array, or a JSON reply of the service.
        legend: What symbols mean, as `{".": "hidden"}` or `".:hidden,x:flag"`. The meanings are "hidden",
            "flag", "zero", "void" and "safe".
        budget: Limits on the work that it may take to read a picture, or to tell what a symbol such as `.`
            means. The default is `Budget()`.
        crop: For a picture, the pixels `(left, top, right, bottom)` within which to look for the board.
        continues: The sides past which the board goes on, such as `["left", "top"]`, or "none". It overrides
            what the input says or the picture shows.
        topology: Which cells are neighbours, as `Topology` takes its `tiling`. By default it is what the
            input states, or else "square". It is an error if the input states another.
        wrap: Whether opposite edges join. As with `topology`, the input may state it.

    Returns:
        A `ReadPosition`, with the position, the total if the input states one, and how symbols were read.
        Look at its `warnings`. A cell that a picture leaves in doubt is hidden, so that nothing rests on it,
        or is `S` if it is surely open.

    Raises:
        AmbiguousSymbol: A symbol could mean more than one thing, and `legend` does not settle it.
        UnreadablePicture: The picture is damaged, or no board can be read in it.
        InvalidRequest: The input is not a position, or the legend is malformed.
        TooHard: The budget ran out.
        Cancelled: The budget was cancelled.
    """
    context = Context(legends.parse_legend(legend), budget, topology=given_topology(topology, wrap))
    context.continues = None if continues is None else parse_sides(continues)
    reading = position_in(source, context, crop)
    found = ReadPosition(reading.trusted_position, total_of(reading, context), reading.legend)
    found.warnings = tuple(context.warnings)
    return found


def total_of(reading: Reading, context: Context) -> int | None:
    """The total that the input states, for a request that gives none."""
    total = totals.agreed_total(list(reading.stated), reading.trusted_position, context)
    if total is None and reading.box is not None:
        screenshots.warn_of_no_total(reading.position, context)
    return total


def write_position(position: Position, mines: int | None, format: str) -> Written:
    entry = FORMATS.get(format)
    if entry is None or entry.write_position is None:
        raise InvalidRequest(f"A position can be written as {', '.join(POSITION_FORMATS)}.")
    if format != "text":
        if position.continues:
            raise needs_whole_board(f"The format {format}")
        # Other programs have no such cell, and one that is hidden claims less.
        position = position.with_cells(cells_marked(position.cells, KNOWN_SAFE, position.width), HIDDEN)
    check_holds(format, position.topology, POSITION_FORMATS)
    return Written(entry.write_position(position, mines).encode(), entry.media_type, entry.extension)
