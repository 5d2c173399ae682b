"""A share code as an input: alone, in a sentence, or wrapped over lines. `board/codes.py` has its form."""

import re

from solver_core.board import Cell, Layout, codes
from solver_core.formats.context import Context
from solver_core.formats.results import LayoutAndClick

# Mail programs wrap a long code, so it may go on over further lines.
PATTERN = re.compile(r"v(?<![\w-]v)\d[\w-]{10,}(?:\n[\w-]+$)*", re.ASCII | re.MULTILINE)


def read(text: str, context: Context) -> LayoutAndClick:
    found = PATTERN.search(text)
    return codes.decode_code(found[0] if found else text)


def write(layout: Layout, first_click: Cell | None) -> str:
    return codes.encode_code(layout, first_click) + "\n"
