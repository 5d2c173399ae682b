"""A position as a grid of symbols."""

from collections.abc import Sequence, Set
from functools import partial
from itertools import chain, compress
from operator import not_

from solver_core.board import FLAG, HIDDEN, KNOWN_SAFE, VOID, Cell, Position
from solver_core.errors import AmbiguousSymbol, InvalidRequest
from solver_core.formats.context import Context, Legend
from solver_core.formats.results import Reading
from solver_core.formats.text import bare_grids, grids, legends
from solver_core.formats.text.bare_grids import Interpreter, Meaning
from solver_core.formats.text.continues import stated_sides
from solver_core.formats.text.grids import EMPTY, Grid
from solver_core.formats.text.legends import AMBIGUOUS, CERTAIN, CLUES, OWN_NUMBERS, VALUES
from solver_core.formats.text.row_splitting import Alphabet
from solver_core.kernels.uncovering import numbers_of
from solver_core.solving.solver import fits

_ADVICE = "Write 0 to 8 for an opened cell, ? for a hidden one and F for a flag, or explain it with legend."
_LAYOUT_MARKS = {"*", "m", "x", "-1", "💣"}
_MINE_MARKS = {"@", "💣", "💥"}
_ONE_IF_UNOPENED = bytes(value in (HIDDEN, FLAG) for value in range(256))
_OWN_ARRAY = {"0", *CLUES, *OWN_NUMBERS}

Legends = list[Legend]
"""Those under which a grid gives its position, or another that fits as well."""


def symbols_of(context: Context) -> set[str]:
    return {*CLUES, *CERTAIN, *AMBIGUOUS, *context.meanings}


def read(text: str, context: Context) -> Reading:
    (grid, found), stated = bare_grids.read_text(text, _interpreter(context), context)
    return _reading(grid, found, context)._replace(stated=(stated,) if stated else ())


def read_list(items: Sequence[object], context: Context) -> Reading:
    return _reading(*bare_grids.read_list(items, _interpreter(context), context), context)


def read_grid(
    grid: Grid, own_legend: Legend, context: Context, mine_marks: Set[str] = frozenset()
) -> Reading:
    """For a format with symbols of its own."""
    settled = CERTAIN | own_legend | context.meanings
    return _reading(grid, _legends_for(grid, settled, context), context, mine_marks)


def _interpreter(context: Context) -> Interpreter[tuple[Grid, Legends]]:
    settled, symbols = CERTAIN | context.meanings, symbols_of(context)

    def allows_empty(written: Set[str]) -> bool:
        return EMPTY in settled or legends.has_reading({*written, EMPTY}, settled)

    def meanings_of(grid: Grid) -> list[Meaning[tuple[Grid, Legends]]]:
        grids.check_symbols(grid, _OWN_ARRAY if _may_be_own_array(grid) else symbols, _ADVICE)
        grid = _without_frame(grid)
        is_padded = EMPTY in grids.symbols_in(grid) and EMPTY not in settled
        meanings = []
        for each, manner in _with_and_without_padding(grid, settled) if is_padded else [(grid, "")]:
            found = _legends_for(each, settled, context)
            position = _position(each, found[0], context)
            checks = partial(fits, position, False, context.budget), partial(_is_natural, position)
            meanings.append(Meaning(position, (each, found), *checks, manner))
        return meanings

    return Interpreter(Alphabet(symbols, allows_empty), meanings_of)


def _is_natural(board: Position) -> bool:
    """A game opens all around a zero, and one that is worth a question has a hidden cell and a clue."""
    has_both = HIDDEN in board.cells and any(0 < cell < HIDDEN for cell in board.cells)
    return has_both and _is_open_around_zeros(board)


def _is_open_around_zeros(board: Position) -> bool:
    unopened_around = numbers_of(board.cells.translate(_ONE_IF_UNOPENED), b"", board.width)
    return not any(compress(unopened_around, map(not_, board.cells)))


def _legends_for(grid: Grid, settled: Legend, context: Context) -> Legends:
    def fitting(candidates: Legends, trust_flags: bool) -> Legends:
        positions = ((legend, _position(grid, legend, context)) for legend in candidates)
        return [legend for legend, position in positions if fits(position, trust_flags, context.budget)]

    symbols = grids.symbols_in(grid)
    if _may_be_own_array(grid) and context.legend.items() <= OWN_NUMBERS.items():
        # Other programs write no 9 or 13. Without an 11, a 10 is solved as a hidden cell whichever it is.
        own = legends.readings(symbols, settled | OWN_NUMBERS)
        if not symbols.isdisjoint({str(HIDDEN), str(KNOWN_SAFE)}):
            return own
        if str(VOID) in symbols and fitting(own, True):
            # The other reading then fits too, as any flag may be wrong.
            return own + [legend for legend in legends.readings(symbols, settled) if legend not in own]
    grids.check_symbols(grid, {*CLUES, *settled, *AMBIGUOUS}, _ADVICE)
    candidates = legends.readings(symbols, settled)
    if (dots := _zeros_by_elimination(candidates, settled)) and not fitting(candidates, False):
        as_hidden = [legend | dict.fromkeys(dots, "hidden") for legend in candidates]
        candidates = fitting(as_hidden, False) or candidates
    if len(candidates) == 1:
        return candidates
    return fitting(candidates, True) or fitting(candidates, False) or candidates


def _may_be_own_array(grid: Grid) -> bool:
    """Numbers with something between them. In a row of text with nothing between, a 9 is a slip."""
    return not isinstance(grid[0], str) and grids.symbols_in(grid) <= _OWN_ARRAY


def _zeros_by_elimination(candidates: Legends, settled: Legend) -> list[str]:
    """They are zeros only because another symbol is hidden. But some players use two for that."""
    unsettled = candidates[0].keys() - settled.keys() - {EMPTY}
    return sorted(symbol for symbol in unsettled if all(legend[symbol] == "zero" for legend in candidates))


def _reading(grid: Grid, found: Legends, context: Context, mine_marks: Set[str] = frozenset()) -> Reading:
    if len(found) > 1:
        raise legends.ambiguity(found)
    position, written = (
        _position(grid, found[0], context),
        {symbol for symbol in grids.symbols_in(grid) if found[0].get(symbol) != "void"},
    )
    if not written:
        raise InvalidRequest("The board is all voids; it must have at least one cell.")
    if (
        set(context.legend.values()) <= {"void"}
        and len(written) == 2
        and "0" in written
        and written & _LAYOUT_MARKS
    ):
        _doubt_that_it_is_a_position(position, (written - {"0"}).pop(), context)
    _warn_of_unlikely_dots(grid, found[0], context)
    if marks := written & {*_MINE_MARKS, *mine_marks} - context.legend.keys():
        shown = [(x, y) for y, row in enumerate(grid) for x, cell in enumerate(row) if cell in marks]
        warn_of_shown_mines(shown, context)
    return Reading(position, legends.echoed(found[0]))


def _warn_of_unlikely_dots(grid: Grid, legend: Legend, context: Context) -> None:
    """Beside `?`, a dot is a zero if that fits. Say so where the look of the board suggests otherwise."""
    dots = [
        symbol
        for symbol in legend.keys() - context.legend.keys() - {EMPTY}
        if "zero" in AMBIGUOUS.get(symbol, ())
    ]
    others = {meaning for symbol, meaning in legend.items() if symbol not in dots}
    if len(dots) != 1 or "hidden" not in others or "zero" in others:
        return
    are_zeros = legend[dots[0]] == "zero"
    if are_zeros != _is_open_around_zeros(_position(grid, legend | {dots[0]: "zero"}, context)):
        doubt = (
            "a zero, though a game opens all around a zero. If it is a hidden cell, say so with legend."
            if are_zeros
            else "a hidden cell, as no layout fits if it is a zero. If it is one, some number is wrong."
        )
        context.warn("other_reading", f"{dots[0]!r} was read as {doubt}")


def _doubt_that_it_is_a_position(position: Position, mark: str, context: Context) -> None:
    """Read as a position, a layout of zeros and mines would have every mine called safe."""
    doubt = f"With only 0 and {mark}, this looks like a layout, which /v1/verify and /v1/boards take."
    if FLAG in position.cells:
        raise AmbiguousSymbol(f"{doubt} If it is a position, say so with legend: {mark}:flag")
    context.warn("may_be_layout", f"{doubt} It was read as a position, with {mark} for a hidden cell.")


def warn_of_shown_mines(cells: list[Cell], context: Context) -> None:
    if cells:
        context.warn(
            "shown_mines", "Mines are shown, so the game may be over. They were read as flags.", cells
        )


def _with_and_without_padding(grid: Grid, settled: Legend) -> list[tuple[Grid, str]]:
    """Wholly empty rows and columns are cells, unless neither meaning of an empty cell suits them."""
    written = grids.symbols_in(grid) - {EMPTY}
    meanings = {settled.get(symbol) for symbol in written}
    dots = {symbol for symbol in written - settled.keys() if "zero" in AMBIGUOUS.get(symbol, ())}
    hidden = {symbol for symbol in written if settled.get(symbol, symbol) in ("hidden", "x")}
    # An empty cell is a zero or hidden. Each dot stands for one of those two meanings as well.
    if len(dots) + ["zero" in meanings, bool(hidden)].count(True) < 2:
        return [(_without_margins(grid, hidden), "")]
    trimmed = grids.without_padding(grid)
    if not legends.has_reading({*written, EMPTY}, settled):
        return [(trimmed, "")]
    if EMPTY in grids.symbols_in(trimmed):
        return [(grid, "")]
    # An x may be a flag, which leaves the empty cells to be the hidden ones.
    return [(trimmed, "without its empty rows and columns"), (grid, "with its empty cells as hidden ones")]


def _without_frame(grid: Grid) -> Grid:
    """A border of `#` is not one of hidden cells if those inside it have another symbol."""
    inside = [row[1:-1] for row in grid[1:-1]]
    border, written = (
        {*grid[0], *grid[-1], *(row[x] for row in grid for x in (0, -1))},
        grids.symbols_in(inside),
    )
    return inside if border == {"#"} and "#" not in written and written & {"?", "h", "u"} else grid


def _without_margins(grid: Grid, hidden: Set[str]) -> Grid:
    """A game opens all around a zero, so a margin beside a hidden cell is not made of zeros."""
    for _side in range(4):
        depth = next((depth for depth, row in enumerate(grid) if any(row)), 0)
        if not hidden.isdisjoint(grid[depth]):
            grid = grid[depth:]
        grid = grids.transposed(grid[::-1])
    return grid


def _position(grid: Grid, legend: Legend, context: Context) -> Position:
    values = CLUES | {symbol: VALUES[meaning] for symbol, meaning in legend.items()}
    cells = bytes(map(values.__getitem__, chain.from_iterable(grid)))
    return Position(len(grid[0]), len(grid), cells, stated_sides(context) or ())
