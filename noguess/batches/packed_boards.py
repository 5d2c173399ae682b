"""Boards and puzzles as a batch stores them, so that reading one back takes no solving.

A board is 12 bytes of statistics, 15 more if the request is for a rating, and a bit a cell: 72 bytes at
expert. With `explain`, its steps follow as compressed JSON. A puzzle is its rating, a bit a cell for the
mines, and a bit a cell for what is hidden. The topology is the request's, and is not stored again.

The tables below are part of the stored format: add to their ends, and never reorder them.
"""

import zlib
from collections.abc import Iterator
from dataclasses import astuple
from struct import Struct

import orjson

from noguess.operations.generate import ExplainedBoard, with_steps
from solver_core.board import CLUES, HIDDEN, Layout, Position
from solver_core.generation import Board, GenerateRequest, Method, Stats
from solver_core.generation.puzzles import Puzzle, PuzzleRequest, PuzzleStats
from solver_core.generation.rating import Difficulty, Rating, Stalls
from solver_core.kernels.packed_cells import pack_cells, unpack_cells
from solver_core.kernels.unchecked import unchecked
from solver_core.solving.logic import Logic

_METHODS = (None, Method.UNIFORM, Method.REPAIR)
_LOGICS = (None, Logic.SINGLE, Logic.PAIR, Logic.ENUMERATION, Logic.MINE_COUNT)
_DIFFICULTIES = (None, Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD, Difficulty.FIENDISH)
_PROBLEM_MARK = 255
_TO_HIDDEN = bytes(value == HIDDEN for value in range(256))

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


def _pack_rating(stats: Stats | PuzzleStats) -> bytes:
    if stats.stalls is None:
        return bytes(_RATING.size)
    return _RATING.pack(_DIFFICULTIES.index(stats.difficulty), stats.rating, *astuple(stats.stalls))


def _unpack_rating(data: bytes, start: int) -> Rating | None:
    index, rating, *stalls = _RATING.unpack_from(data, start)
    difficulty = _DIFFICULTIES[index]
    return None if difficulty is None else Rating(difficulty, rating, Stalls(*stalls))


def pack_problem(problem: bytes) -> bytes:
    return _PROBLEM.pack(_PROBLEM_MARK, len(problem)) + problem


def _unpack_problem(data: bytes, start: int) -> tuple[bytes, int]:
    """The problem object, and where the next record starts."""
    end = start + _PROBLEM.size + _PROBLEM.unpack_from(data, start)[1]
    return data[start + _PROBLEM.size : end], end


def unpack_boards(data: bytes, request: GenerateRequest, explain: bool = False) -> Iterator[Board | bytes]:
    """Each item in turn: its board, or its problem object. Steps are left as JSON, to be sent as stored."""
    topology, cells, size = request.board_topology, request.width * request.height, packed_size(request)
    end, rated = 0, request.is_rated
    while end < len(data):
        if data[end] == _PROBLEM_MARK:
            problem, end = _unpack_problem(data, end)
            yield problem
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


def packed_puzzle_size(request: PuzzleRequest) -> int:
    return _RATING.size + (2 * request.width * request.height + 7) // 8


def pack_puzzle(made: Puzzle) -> bytes:
    return _pack_rating(made.stats) + pack_cells(
        made.layout.cells + made.position.cells.translate(_TO_HIDDEN)
    )


def unpack_puzzles(data: bytes, request: PuzzleRequest) -> Iterator[Puzzle | bytes]:
    """Each item in turn: its puzzle, with no seed, or its problem object."""
    topology, cells, end = request.board_topology, request.width * request.height, 0
    while end < len(data):
        if data[end] == _PROBLEM_MARK:
            problem, end = _unpack_problem(data, end)
            yield problem
            continue
        rating = _unpack_rating(data, end)
        assert rating is not None
        start, end = end + _RATING.size, end + packed_puzzle_size(request)
        bits = unpack_cells(data[start:end], 2 * cells)
        layout = Layout.on(topology, bits[:cells])
        numbers = zip(bits[cells:], layout.numbers, strict=True)
        shown = bytes([HIDDEN if is_hidden else number for is_hidden, number in numbers])
        clues = cells - len(shown.translate(None, CLUES))
        stats = PuzzleStats(clues, rating.difficulty, rating.rating, rating.stalls)
        yield Puzzle(Position.on(topology, shown), layout, request.total, stats)
