"""Calls the programs that ours is timed against: ms-toollib, and Simon Tatham's Mines."""

import multiprocessing
import struct
import subprocess
import sys
import time
from collections.abc import Callable
from math import log10
from typing import Any

import ms_toollib

import noguess
from benchmarks.figures import children_seconds, mean_seconds
from benchmarks.programs import TATHAM_MINES, find_program
from noguess import HIDDEN, Action, Game, Layout, Position, Preset, ReviewRequest

TOOLLIB = "ms-toollib"
TATHAM = "Tatham"

_TOOLLIB_HIDDEN = 10
_EVF_CELL_SIZE = 16
# Left down is 2 and up 3; right down is 4 and up 5.
_EVF_BUTTONS = {Action.OPEN: (2, 3), Action.FLAG: (4, 5), Action.UNFLAG: (4, 5), Action.CHORD: (2, 4, 3, 5)}

Deals = tuple[float, list[Layout]]
"""The mean processor seconds for a board, and the boards."""


def toollib_uniform(size: Preset, count: int) -> Deals:
    """It deals afresh until its solver clears a board."""
    return _toollib_deals(ms_toollib.laymine_solvable, size, count)


def toollib_adjusted(size: Preset, count: int) -> Deals:
    """It builds a board outward from the click."""
    return _toollib_deals(ms_toollib.laymine_solvable_adjust, size, count)


def _toollib_deals(deal: Callable[..., Any], size: Preset, count: int) -> Deals:
    """A call that reports failure is timed as if it had given a board, which favours the peer."""
    (width, height, mines), deals = size, []
    seconds = mean_seconds(
        lambda _: deals.append(deal(height, width, mines, height // 2, width // 2)), range(count)
    )
    boards = (bytes(value == -1 for row in grid for value in row) for grid, solvable in deals if solvable)
    return seconds, [Layout(width, height, cells) for cells in boards]


def tatham_deals(size: Preset, count: int) -> Deals:
    """The time leaves out the program's start-up."""
    start_up, _ = _run_tatham("5x5n1", 1)
    seconds, game_ids = _run_tatham(f"{size.width}x{size.height}n{size.mines}", count)
    return (seconds - start_up) / count, [noguess.read_layout(game_id).layout for game_id in game_ids]


def _run_tatham(size: str, count: int) -> tuple[float, list[str]]:
    command, before = [str(find_program(TATHAM_MINES)), "--generate", str(count), size], children_seconds()
    run = subprocess.run(command, capture_output=True, check=True, text=True)
    return children_seconds() - before, run.stdout.split()


def toollib_probabilities_seconds(position: Position, mines: int) -> float:
    cells = [_TOOLLIB_HIDDEN if cell == HIDDEN else cell for cell in position.cells]
    matrix = [cells[start : start + position.width] for start in range(0, len(cells), position.width)]
    start = time.process_time()
    ms_toollib.cal_probability_onboard(matrix, mines)
    return time.process_time() - start


def toollib_probabilities_seconds_up_to(limit: float, position: Position, mines: int) -> float:
    """Runs in a process of its own, because ms-toollib cannot be interrupted."""
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(toollib_probabilities_seconds, (position, mines)).get(limit)
        except multiprocessing.TimeoutError:
            return limit


def toollib_pluck_seconds(game: ReviewRequest) -> float:
    """Times pluck, ms-toollib's measure of a game's luck, without parsing or playing the file."""
    video: Any = ms_toollib.EvfVideo("", list(_as_evf(game)))
    video.parse()
    video.analyse()
    start = time.process_time()
    video.analyse_for_features(["pluck"])
    seconds = time.process_time() - start
    video.current_time = video.video_end_time + 1
    if abs(video.pluck - (ours := -log10(noguess.review(game).survival))) > 1e-6:
        print(f"{TOOLLIB} has a pluck of {video.pluck:.6f}, and the review {ours:.6f}.", file=sys.stderr)
    return seconds


def _as_evf(game: ReviewRequest) -> bytes:
    """An EVF file of version 3, with a click every 10 ms and no movement between clicks."""
    layout, played = game.layout, Game(game.layout)
    # A right click on a hidden cell always changes it, so wasted moves are left out.
    moves = [move for move in game.moves if played.play(move)]
    header = struct.pack(
        ">3B2BHBHH", 3, 0x80, 0x80, layout.height, layout.width, layout.mines, _EVF_CELL_SIZE, 0, 0
    )
    bits = layout.symbols("0", "1") + "0" * (-len(layout.cells) % 8)
    events = (
        struct.pack(">B3sHH", code, (10 * index).to_bytes(3), _EVF_CELL_SIZE * x, _EVF_CELL_SIZE * y)
        for index, (action, (x, y), _) in enumerate(moves)
        for code in _EVF_BUTTONS[action]
    )
    length, mines = (10 * len(moves)).to_bytes(3), int(bits, 2).to_bytes(len(bits) // 8)
    return b"".join([header, length, bytes(8), mines, *events, b"\xff"])
