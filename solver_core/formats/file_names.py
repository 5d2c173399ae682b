"""File names that hold a board's first click.

A board is no-guess only from that click, and most formats have no place for it.
"""

import re

from solver_core.board import Cell, Layout

_CLICK = re.compile(r"click-(\d{1,3})-(\d{1,3})(?!\d)", re.ASCII)


def file_name(layout: Layout, first_click: Cell | None, extension: str) -> str:
    click = "" if first_click is None else f"-click-{first_click[0]}-{first_click[1]}"
    return f"noguess-{layout.width}x{layout.height}-{layout.mines}{click}.{extension}"


def first_click_in_name(name: str) -> Cell | None:
    found = _CLICK.search(name)
    return (int(found[1]), int(found[2])) if found else None
