"""Layouts and positions, as people and other programs write them. See docs/formats.md."""

from solver_core.board.codes import encode_code
from solver_core.formats.decoding import decode_text
from solver_core.formats.drawing.solutions import draw_solution
from solver_core.formats.file_names import file_name, first_click_in_name
from solver_core.formats.layouts import read_layout, write_layout
from solver_core.formats.positions import read_position
from solver_core.formats.programs.codes import decode_code
from solver_core.formats.results import ReadLayout, ReadPosition, Written
from solver_core.formats.table import READABLE_FORMATS, WRITABLE_FORMATS
from solver_core.formats.text.masks import Mask, mask_rows, read_mask

__all__ = [
    "READABLE_FORMATS",
    "WRITABLE_FORMATS",
    "Mask",
    "ReadLayout",
    "ReadPosition",
    "Written",
    "decode_code",
    "decode_text",
    "draw_solution",
    "encode_code",
    "file_name",
    "first_click_in_name",
    "mask_rows",
    "read_layout",
    "read_mask",
    "read_position",
    "write_layout",
]
