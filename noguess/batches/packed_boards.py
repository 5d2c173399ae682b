"""Boards as a batch stores them: 12 bytes of statistics, then a bit a cell. An expert board takes 72 bytes.

If the request is for a rating, 15 more bytes follow those. With `explain`, the steps come last, as
compressed JSON. All this is kept so that reading a board back takes no solving. The topology is the
request's, and is not stored again. The tables below are part of the stored format: add to their ends, and
never reorder them.
"""

import zlib
from collections.abc import Iterator
from dataclasses import astuple
from struct import Struct

import orjson

from noguess.operations.generate import ExplainedBoard, with_steps
from solver_core.board import Layout
from solver_core.generation import Board, GenerateRequest, Method, Stats
from solver_core.generation.rating import Difficulty, Rating, Stalls
from solver_core.kernels.packed_cells import pack_cells, unpack_cells
from solver_core.kernels.unchecked import unchecked
from solver_core.solving.logic import Logic

_METHODS = (None, Method.UNIFORM, Method.REPAIR)
_LOGICS = (None, Logic.SINGLE, Logic.PAIR, Logic.ENUMERATION, Logic.MINE_COUNT)
_DIFFICULTIES = (None, Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD, Difficulty.FIENDISH)
_PROBLEM_MARK = 255

_STATS = Struct("<BBHHHI")  # method, logic, 3BV, openings, islands, attempts
_RATING = Struct("<BI5H")  # difficulty, rating, the stalls of each kind
_STEPS = Struct("<I")  # the length of the steps that follow
_PROBLEM = Struct("<BI")  # _PROBLEM_MARK, the length of the problem object that follows


def packed_size(request: GenerateRequest) -> int:
    return _STATS.size + _RATING.size * request.is_rated + (request.width * request.height + 7) // 8


def pack_board(board: Board, request: GenerateRequest) -> bytes:
    stats = board.stats
    method, logic = _METHODS.index(board.method), _LOGICS.index(stats.logic)
    record = _STATS.pack(method, logic, stats.three_bv, stats.openings, stats.islands, stats.attempts or 0)
    if request.is_rated:
        record += _pack_rating(stats)
    record += pack_cells(board.layout.cells)
    if isinstance(board, ExplainedBoard):
        steps = zlib.compress(orjson.dumps(board.steps), level=1)
        record += _STEPS.pack(len(steps)) + steps
    return record


def _pack_rating(stats: Stats) -> bytes:
    if stats.stalls is None:
        return bytes(_RATING.size)
    return _RATING.pack(_DIFFICULTIES.index(stats.difficulty), stats.rating, *astuple(stats.stalls))


def _unpack_rating(data: bytes, start: int) -> Rating | None:
    index, rating, *stalls = _RATING.unpack_from(data, start)
    difficulty = _DIFFICULTIES[index]
    return None if difficulty is None else Rating(difficulty, rating, Stalls(*stalls))


def pack_problem(problem: bytes) -> bytes:
    return _PROBLEM.pack(_PROBLEM_MARK, len(problem)) + problem


def unpack_boards(data: bytes, request: GenerateRequest, explain: bool = False) -> Iterator[Board | bytes]:
    """Each item in turn: its board, or its problem object. Steps are left as JSON, to be sent as stored."""
    topology, cells, size = request.board_topology, request.width * request.height, packed_size(request)
    end, rated = 0, request.is_rated
    while end < len(data):
        if data[end] == _PROBLEM_MARK:
            start = end + _PROBLEM.size
            end = start + _PROBLEM.unpack_from(data, end)[1]
            yield data[start:end]
            continue
        method, logic, three_bv, openings, islands, attempts = _STATS.unpack_from(data, end)
        start, end = end + _STATS.size, end + size
        stats = Stats(three_bv, openings, islands, _LOGICS[logic], attempts or None)
        if rated:
            stats, start = stats.rated(_unpack_rating(data, start)), start + _RATING.size
        layout = unchecked(Layout, topology, unpack_cells(data[start:end], cells), voids=topology.voids)
        board = Board(layout, request.first_click, _METHODS[method], stats.logic is not None, stats)
        if explain:
            start = end + _STEPS.size
            end = start + _STEPS.unpack_from(data, end)[0]
            board = with_steps(board, orjson.Fragment(zlib.decompress(data[start:end])))
        yield board
