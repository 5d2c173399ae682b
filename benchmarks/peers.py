"""The other generators that ours is timed against: ms-toollib, and Simon Tatham's Mines."""

import os
import resource
import shutil
import subprocess

import ms_toollib

from solver_core.board import Cell, Layout

TOOLLIB = "ms-toollib"
TATHAM = "Tatham"


def toollib_uniform(width: int, height: int, mines: int, first_click: Cell) -> list[list[int]]:
    """Deals afresh until its solver clears a board. A mine is -1."""
    x, y = first_click
    grid: list[list[int]]
    grid, solvable = ms_toollib.laymine_solvable(height, width, mines, y, x)
    if not solvable:
        raise RuntimeError(f"{TOOLLIB} found no {width}x{height}/{mines} board")
    return grid


def toollib_adjusted(width: int, height: int, mines: int, first_click: Cell) -> list[list[int]] | None:
    """Builds a board outward from the click; None where it reports failure."""
    x, y = first_click
    grid, solvable = ms_toollib.laymine_solvable_adjust(height, width, mines, y, x)
    return grid if solvable else None


def layout_of_grid(grid: list[list[int]]) -> Layout:
    return Layout(len(grid[0]), len(grid), bytes(value == -1 for row in grid for value in row))


def find_tatham() -> str | None:
    """Debian's sgt-puzzles puts it in /usr/games, which is often not on the PATH."""
    return shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))


def tatham_boards(program: str, width: int, height: int, mines: int, count: int) -> tuple[float, list[str]]:
    """Processor seconds a board, less the program's start-up, and the boards' game IDs."""
    start_up, _ = _run_tatham(program, "5x5n1", 1)
    seconds, game_ids = _run_tatham(program, f"{width}x{height}n{mines}", count)
    return (seconds - start_up) / count, game_ids


def _run_tatham(program: str, size: str, count: int) -> tuple[float, list[str]]:
    before = _children_seconds()
    run = subprocess.run(
        [program, "--generate", str(count), size], capture_output=True, check=True, text=True
    )
    return _children_seconds() - before, run.stdout.split()


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
