"""What an explanation costs, and how that grows with the board. No peer explains its deductions."""

from collections.abc import Iterator
from random import Random
from statistics import mean

from benchmarks.rows import Row, duration, seconds_each
from solver_core.board import HIDDEN, Position
from solver_core.generation import Board, GenerateRequest, generate
from solver_core.solving.explanation import explain_layout, explain_position


def measure() -> Iterator[Row]:
    expert, middle, huge = _boards(30, 16, 99, 200), _boards(80, 80, 1280, 10), _boards(255, 255, 13000, 3)
    for name, time in (
        ("Solution path", _path_seconds),
        ("Steps of a scattered position", _position_seconds),
    ):
        yield Row(f"{name}, expert", duration(time(expert)))
        small, large = time(middle), time(huge)
        yield Row(
            f"{name}, 80x80/1280 to 255x255/13000",
            ours=f"{duration(small)} to {duration(large)}",
            result=f"{large / small:.1f}x the time for 10x the cells",
        )


def _boards(width: int, height: int, mines: int, count: int) -> list[Board]:
    centre = width // 2, height // 2
    return [generate(GenerateRequest(width, height, mines, str(seed), centre)) for seed in range(count)]


def _path_seconds(boards: list[Board]) -> float:
    return mean(seconds_each(lambda board: explain_layout(board.layout, board.first_click), boards))


def _position_seconds(boards: list[Board]) -> float:
    rng, first = Random(1), boards[0].layout

    def scattered(board: Board) -> Position:
        numbers = (number for row in board.layout.grid for number in row)
        cells = bytes(number if number >= 0 and rng.random() < 0.25 else HIDDEN for number in numbers)
        return Position(first.width, first.height, cells)

    return mean(
        seconds_each(lambda position: explain_position(position, first.mines), map(scattered, boards))
    )
