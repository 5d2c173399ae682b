"""JSON as input: a bare list of rows or matrix, a request's body, or one of our own replies."""

import re
from collections.abc import Iterator, Mapping

import orjson

from solver_core.board import Cell, Layout, check_first_click
from solver_core.errors import InvalidRequest
from solver_core.formats import text_layouts
from solver_core.formats.codes import decode_code
from solver_core.formats.decoding import SNIFFED_CHARACTERS, plain_text
from solver_core.formats.json_text import parse_json
from solver_core.formats.results import LayoutAndClick

Document = Mapping[str, object]

_LAYOUT_KEYS = ("code", "grid", "board", "mine_cells")
_OBJECT_START = re.compile(r"^[ \t]{0,32}\{", re.MULTILINE)


def is_json(text: str) -> bool:
    """A `[` that opens no JSON may still open a list as Python or NumPy prints it, which is read as text."""
    text = _from_start(text)
    if not text.startswith("["):
        return text.startswith("{")
    try:
        orjson.loads(text)
    except orjson.JSONDecodeError:
        return text.count("[") != text.count("]")
    return True


def _from_start(text: str) -> str:
    """An object may follow a comment, or the headers that `curl -i` prints."""
    text = text.lstrip()
    start = None if text.startswith(("[", "{")) else _OBJECT_START.search(text[:SNIFFED_CHARACTERS])
    return text[start.end() - 1 :] if start else text


def parse(text: str) -> object:
    return parse_json(_from_start(text))


def unwrapped(document: Document) -> Document:
    """The result inside a job, else the document itself."""
    result = document.get("result")
    document = result if isinstance(result, Mapping) else document
    problem = document.get("error", document)
    if isinstance(problem, Mapping) and "detail" in problem:
        raise InvalidRequest(f"The JSON is an error reply, not a board: {str(problem['detail'])[:200]!r}")
    return document


def whole_number(document: Document, key: str) -> int | None:
    value = document.get(key)
    return None if value is None else _integer(value, key)


def _integer(value: object, key: str) -> int:
    if type(value) is int:
        return value
    if isinstance(value, str | float) and re.fullmatch(r"\d{1,9}(\.0)?", str(value), re.ASCII):
        return int(float(value))
    raise InvalidRequest(f"`{key}` takes whole numbers only.")


def holds_layout(document: Document) -> bool:
    # A solution has `mine_cells` too, but only those that are proved.
    return "safe_cells" not in document and any(document.get(key) is not None for key in _LAYOUT_KEYS)


def read(text: str) -> LayoutAndClick:
    return read_value(parse(text))


def read_value(value: object) -> LayoutAndClick:
    if isinstance(value, Mapping):
        return layout_of(unwrapped(value))
    return _layout_of_rows(value), None


def layout_of(document: Document) -> LayoutAndClick:
    if not holds_layout(document):
        raise InvalidRequest(
            "The JSON holds no layout: give `code`, `grid`, or `width`, `height` and `mine_cells`."
        )
    (first_key, (layout, first_click)), *others = _layouts_in(document)
    for key, (other, _) in others:
        if other != layout:
            raise InvalidRequest(
                f"`{first_key}` and `{key}` are different boards; keep only the one you mean."
            )
    if whole_number(document, "mines") not in (None, layout.mines):
        raise InvalidRequest(f"`mines` is {document['mines']}, but the layout has {layout.mines}.")
    if document.get("first_click") is not None:
        first_click = _cell(document["first_click"], "first_click")
        check_first_click(layout.width, layout.height, first_click)
    return layout, first_click


def _layouts_in(document: Document) -> Iterator[tuple[str, LayoutAndClick]]:
    if (code := document.get("code")) is not None:
        yield "code", decode_code(code if isinstance(code, str) else "")[:2]
    for key in ("grid", "board"):
        if (rows := document.get(key)) is not None:
            yield key, (_layout_of_rows(rows), None)
    if (mine_cells := document.get("mine_cells")) is not None:
        width, height = whole_number(document, "width"), whole_number(document, "height")
        if width is None or height is None or not isinstance(mine_cells, list):
            raise InvalidRequest("`mine_cells` must be a list of cells, beside `width` and `height`.")
        cells = (_cell(cell, "mine_cells") for cell in mine_cells)
        yield "mine_cells", (Layout.from_mines(width, height, cells), None)


def _layout_of_rows(rows: object) -> Layout:
    if isinstance(rows, str):
        return text_layouts.read(plain_text(rows))[0]
    if not isinstance(rows, list | tuple):
        raise InvalidRequest("A layout must be text, a list of row strings or a matrix.")
    return text_layouts.read_list(rows)


def _cell(value: object, key: str) -> Cell:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise InvalidRequest(f"In `{key}`, a cell must be [x, y].")
    return _integer(value[0], key), _integer(value[1], key)
