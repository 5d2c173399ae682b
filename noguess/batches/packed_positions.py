"""Labelled positions as a batch stores them, so that reading one back takes no solving.

A record has a header; the layout, a bit a cell; each cell's index into a palette of probabilities, where 0 is
an opened cell; that palette; and the difficulty and the rest of the solution as JSON. The position follows
from the layout and the opened cells. Once its chunk is compressed, an expert position
takes about 320 bytes.
"""

import sys
from collections.abc import Iterator
from math import nan
from struct import Struct, calcsize, pack, unpack_from
from typing import NamedTuple

import orjson

from noguess.tasks import fields_of
from solver_core.board import HIDDEN, Layout, Position
from solver_core.generation.rating import Difficulty
from solver_core.kernels import json_grids
from solver_core.kernels.budget import Budget
from solver_core.kernels.packed_cells import pack_cells, unpack_cells
from solver_core.play.sampling import SamplingRequest, difficulty_of
from solver_core.solving.solution import Solution, Verdict

_HEAD = Struct("<HI")  # the probabilities in the palette, or 0 for a problem; the length of the JSON
_BYTE_VALUES = 256
_REST = "interior_probability prior forced_guesses dead_cells dead_cells_complete best_move"
_PROVED = {0.0: Verdict.SAFE, 1.0: Verdict.MINE}


class RatedPosition(NamedTuple):
    solution: Solution
    layout: Layout
    difficulty: Difficulty | None


def bytes_for_position(request: SamplingRequest) -> int:
    """A generous estimate of a compressed record's size. Other topologies may have longer frontiers."""
    cells = request.width * request.height
    return 200 + (cells // 2 if request.board_topology.is_square else cells)


def pack_position(rated: RatedPosition) -> bytes:
    solution, layout, difficulty = rated
    assert solution.packed_probabilities is not None
    indexes, (_, *palette) = json_grids.index_doubles(solution.packed_probabilities)
    if len(palette) < _BYTE_VALUES:  # The same bytes as below, without an object for each cell.
        grid = indexes[sys.byteorder == "big" :: 2] + pack(f"<{len(palette)}d", *palette)
    else:
        grid = pack(_grid_format(len(layout.cells), len(palette)), *memoryview(indexes).cast("H"), *palette)
    rest = orjson.dumps(fields_of(solution, _REST) | {"difficulty": difficulty})
    return _HEAD.pack(len(palette), len(rest)) + pack_cells(layout.cells) + grid + rest


def pack_problem(problem: bytes) -> bytes:
    return _HEAD.pack(0, len(problem)) + problem


def split_records(data: bytes, request: SamplingRequest) -> Iterator[bytes]:
    cells, end = request.width * request.height, 0
    while end < len(data):
        palette_size, json_length = _HEAD.unpack_from(data, end)
        grids = (cells + 7) // 8 + calcsize(_grid_format(cells, palette_size)) if palette_size else 0
        start, end = end, end + _HEAD.size + grids + json_length
        yield data[start:end]


def unpack_position(record: bytes, request: SamplingRequest) -> RatedPosition | bytes:
    """A record's position, or its problem object. The best move is left as JSON, to be sent as stored."""
    topology, cells = request.board_topology, request.width * request.height
    palette_size, json_length = _HEAD.unpack_from(record)
    if not palette_size:
        return record[_HEAD.size :]
    grid_start = _HEAD.size + (cells + 7) // 8
    layout = Layout.on(topology, unpack_cells(record[_HEAD.size : grid_start], cells))
    grid = unpack_from(_grid_format(cells, palette_size), record, grid_start)
    indexes, palette = grid[:cells], grid[cells:]
    doubles = [pack("d", chance) for chance in (nan, *palette)]
    verdicts = [Verdict.OPENED, *(_PROVED.get(chance, Verdict.UNDECIDED) for chance in palette)]
    seen = bytes([HIDDEN if index else number for index, number in zip(indexes, layout.numbers, strict=True)])
    position, rest = Position.on(topology, seen), orjson.loads(record[-json_length:])
    # A record of an earlier release has no difficulty.
    difficulty = rest.pop("difficulty") if "difficulty" in rest else difficulty_of(position, layout, Budget())
    solution = Solution(
        position,
        request.mines,
        bytes([verdicts[index] for index in indexes]),
        b"".join([doubles[index] for index in indexes]),
        **rest,
    )
    return RatedPosition(solution, layout, difficulty and Difficulty(difficulty))


def _grid_format(cells: int, palette_size: int) -> str:
    return f"<{cells}{'B' if palette_size < _BYTE_VALUES else 'H'}{palette_size}d"
