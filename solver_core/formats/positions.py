"""Reads a position as people have it: typed, exported by another program, or in one of our replies."""

from collections.abc import Mapping, Sequence
from itertools import chain

from solver_core.board import FLAG, HIDDEN, MAX_SIDE, Position
from solver_core.errors import InvalidRequest
from solver_core.formats import codes, grids, json_documents, legends, mine_files, tatham
from solver_core.formats.decoding import SNIFFED_CHARACTERS, plain_text
from solver_core.formats.grids import EMPTY, Grid
from solver_core.formats.legends import AMBIGUOUS, CERTAIN, CLUES, VALUES, Legend
from solver_core.formats.mistakes import refuse_file_name
from solver_core.formats.openings import opening_position
from solver_core.formats.results import ReadPosition
from solver_core.kernels.budget import Budget
from solver_core.solving import fits

_ADVICE = "Write 0 to 8 for an opened cell, ? for a hidden one and F for a flag, or explain it with legend."
_LAYOUT_ADVICE = (
    "A share code or a game ID is a layout, not a position: to solve its opening, give the board's JSON."
)
_PLAIN_SYMBOLS = b"012345678?F"
_PLAIN_VALUES = bytes.maketrans(_PLAIN_SYMBOLS, bytes(range(len(_PLAIN_SYMBOLS))))
_MAX_PLAIN_LENGTH = MAX_SIDE * (MAX_SIDE + 2)


def read_position(
    source: bytes | str | Sequence[object] | Mapping[str, object],
    legend: Mapping[str, str] | str | None = None,
    budget: Budget | None = None,
) -> ReadPosition:
    """Reads what a player sees, as people type it or other programs export it.

    The plain form has a row on each line, or `/` between rows, with 0 to 8 for an opened cell, `?` for a
    hidden one and `F` for a flag. Most other notations are read too.

    Args:
        source: The content of a file (not its name) as bytes or text, a list of row strings, a matrix, or a
            JSON reply of the service.
        legend: What symbols mean, as `{".": "hidden"}` or `".:hidden,x:flag"`. The meanings are "hidden",
            "flag" and "zero".
        budget: Limits on the solving that it may take to tell what a symbol such as `.` means. The default is
            `Budget()`.

    Returns:
        A `ReadPosition`, with the position, the total if the input states one, and how symbols were read.

    Raises:
        AmbiguousSymbol: A symbol could mean more than one thing, and `legend` does not settle it.
        InvalidRequest: The input is not a position, or the legend is malformed.
        TooHard: The budget ran out.
        Cancelled: The budget was cancelled.
    """
    if not legend and (plain := _read_plain(source)):
        return plain
    return read_any_position(source, legends.parse_legend(legend), budget)


def _read_plain(source: object) -> ReadPosition | None:
    """The fast path: two or more even rows of digits, `?` and `F` take a few passes in C and no loop."""
    rows = _plain_rows(source)
    if not 1 < len(rows) <= MAX_SIDE or len(set(map(len, rows))) != 1 or len(rows[0]) > MAX_SIDE:
        return None
    cells = b"".join(rows).translate(_PLAIN_VALUES)
    legend = {"?": "hidden"} if HIDDEN in cells else {}
    if FLAG in cells:
        legend["F"] = "flag"
    return ReadPosition(Position(len(rows[0]), len(rows), cells), None, legend)


def _plain_rows(source: object) -> list[bytes]:
    if isinstance(source, list) and len(source) <= MAX_SIDE and set(map(type, source)) == {str}:
        rows = _plain_rows("\n".join(source))
        return rows if len(rows) == len(source) else []
    if not isinstance(source, bytes | str) or len(source) > _MAX_PLAIN_LENGTH:
        return []
    data = source if isinstance(source, bytes) else source.encode(errors="surrogatepass")
    return [] if data.translate(None, _PLAIN_SYMBOLS + b"\r\n/") else data.replace(b"/", b"\n").split()


def read_any_position(source: object, given: Legend, budget: Budget | None) -> ReadPosition:
    symbols = {*CLUES, *CERTAIN, *AMBIGUOUS, *given}
    if isinstance(source, bytes | str):
        text = plain_text(source)
        if not json_documents.is_json(text):
            return _read_text(text, symbols, given, budget)
        source = json_documents.parse(text)
    if isinstance(source, Mapping):
        return _read_document(json_documents.unwrapped(source), given, budget)
    if not isinstance(source, list | tuple):
        raise InvalidRequest("A position must be text, a list of row strings or a matrix.")
    return _interpret(grids.grid_of_list(source, symbols), None, given, budget)


def _read_text(text: str, symbols: set[str], given: Legend, budget: Budget | None) -> ReadPosition:
    refuse_file_name(text)
    try:
        return _read_rows(text, symbols, given, budget)
    except InvalidRequest as error:
        if any(pattern.search(text, 0, SNIFFED_CHARACTERS) for pattern in (codes.PATTERN, tatham.PATTERN)):
            raise InvalidRequest(f"{error} {_LAYOUT_ADVICE}") from None
        raise


def _read_rows(text: str, symbols: set[str], given: Legend, budget: Budget | None) -> ReadPosition:
    grids.check_line_ends(text)
    if mine_files.is_mine_file(text):
        grid, mines = mine_files.split(text, symbols)
        return _interpret(grid, mines, {"i": "hidden"} | given, budget)
    return _interpret(grids.grid_of_text(text, symbols), None, given, budget)


def _read_document(document: Mapping[str, object], given: Legend, budget: Budget | None) -> ReadPosition:
    rows = document.get("position") or document.get("board")
    if rows is None:
        if not json_documents.holds_layout(document):
            raise InvalidRequest("The JSON holds no position: give its rows as `board` or `position`.")
        layout, first_click = json_documents.layout_of(document)
        return ReadPosition(opening_position(layout, first_click), layout.mines, {"?": "hidden"})
    if isinstance(rows, Mapping) or (isinstance(rows, str) and json_documents.is_json(plain_text(rows))):
        raise InvalidRequest("`board` must be text, a list of row strings or a matrix.")
    # In a reply, `legend` tells how the input was read, and `position` is already in plain symbols.
    if not document.get("position"):
        given = legends.parse_legend(document.get("legend")) | given
    position, mines, legend = read_any_position(rows, given, budget)
    stated = json_documents.whole_number(document, "mines")
    return ReadPosition(position, mines if stated is None else stated, legend)


def _interpret(grid: Grid, mines: int | None, given: Legend, budget: Budget | None) -> ReadPosition:
    settled = CERTAIN | given
    grids.check_symbols(grid, {*CLUES, *settled, *AMBIGUOUS}, _ADVICE)
    if EMPTY in grids.symbols_in(grid) and EMPTY not in given:
        grid = _without_padding(grid, settled)
    candidates = legends.readings(grids.symbols_in(grid), settled)
    if len(candidates) > 1:
        fitting = [legend for legend in candidates if fits(_position(grid, legend), True, budget)]
        candidates = fitting or candidates
    if len(candidates) > 1:
        raise legends.ambiguity(candidates)
    return ReadPosition(_position(grid, candidates[0]), mines, legends.echoed(candidates[0]))


def _without_padding(grid: Grid, settled: Legend) -> Grid:
    """Wholly empty rows and columns are cells, unless neither meaning of an empty cell suits them."""
    written = grids.symbols_in(grid) - {EMPTY}
    meanings = {settled.get(symbol) for symbol in written}
    dots = {symbol for symbol in written - settled.keys() if "zero" in AMBIGUOUS.get(symbol, ())}
    hidden = {symbol for symbol in written if settled.get(symbol, symbol) in ("hidden", "x")}
    # An empty cell is a zero or hidden. Each dot stands for one of those two meanings as well.
    meanings_taken = len(dots) + ["zero" in meanings, bool(hidden)].count(True)
    if meanings_taken >= 2:
        return grids.without_padding(grid)
    # A game opens all around a zero, so a margin beside a hidden cell is not made of zeros.
    for _side in range(4):
        depth = next((depth for depth, row in enumerate(grid) if any(row)), 0)
        if hidden.intersection(grid[depth]):
            grid = grid[depth:]
        grid = grids.transposed(grid[::-1])
    return grid


def _position(grid: Grid, legend: Legend) -> Position:
    values = CLUES | {symbol: VALUES[meaning] for symbol, meaning in legend.items()}
    return Position(len(grid[0]), len(grid), bytes(map(values.__getitem__, chain.from_iterable(grid))))
