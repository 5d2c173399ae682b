"""A share code as an input: alone, in a sentence, or wrapped over lines. `board/codes.py` has its form."""

import re

from solver_core.board import Cell, Layout, codes
from solver_core.errors import InvalidRequest
from solver_core.formats.context import Context
from solver_core.formats.results import LayoutAndClick

# Mail programs wrap a long code, so it may go on over further lines.
PATTERN = re.compile(r"v(?<![\w-]v)\d[\w-]{10,}(?:\n[\w-]+$)*", re.ASCII | re.MULTILINE)


def read(text: str, context: Context) -> LayoutAndClick:
    found = PATTERN.search(text)
    return decoded(found[0] if found else text, context)


def decoded(code: str, context: Context) -> LayoutAndClick:
    board = codes.decode_code(code)
    context.state_topology("the share code", board.layout.topology)
    return board


def write(layout: Layout, first_click: Cell | None) -> str:
    code = codes.encode_code(layout, first_click)
    if code is None:
        raise InvalidRequest(
            f"A share code holds only a topology that has a name, and this board is {layout.topology.name}. "
            "Write it as json."
        )
    return code + "\n"
