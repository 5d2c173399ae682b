"""Seeded positions to solve, for the tests and the benchmarks."""

import random
from itertools import count, islice

from solver_core.board import HIDDEN, MINE, Layout, Position, Topology
from solver_core.generation import GenerateRequest, Strategy, deal_layout
from solver_core.play.verification import VerifyRequest, verify


def stuck_positions(width: int, height: int, mines: int, how_many: int) -> list[Position]:
    """Where logic runs out, in games from a centre opening."""
    click = Topology(width, height).default_first_click
    deals = (GenerateRequest(width, height, mines, f"stuck/{i}", click, Strategy.OPENING) for i in count())
    endings = (verify(VerifyRequest(deal_layout(deal), click)).position for deal in deals)
    return list(islice(filter(None, endings), how_many))


def scattered_positions(width: int, height: int, mines: int, how_many: int) -> list[Position]:
    """Each safe cell is opened with chance 1/4, without flood fill."""
    positions = []
    for index in range(how_many):
        chance = random.Random(index).random
        numbers = _random_layout(width, height, mines, index).numbers
        cells = bytes(number if number != MINE and chance() < 0.25 else HIDDEN for number in numbers)
        positions.append(Position(width, height, cells))
    return positions


def lattice_positions(width: int, height: int, mines: int, how_many: int, spacing: int) -> list[Position]:
    """The safe cells of every `spacing`-th row and column are opened, and no others."""
    return [
        Position(
            width,
            height,
            bytes(
                number if number != MINE and at % width % spacing == at // width % spacing == 1 else HIDDEN
                for at, number in enumerate(_random_layout(width, height, mines, index).numbers)
            ),
        )
        for index in range(how_many)
    ]


def _random_layout(width: int, height: int, mines: int, index: int) -> Layout:
    return deal_layout(GenerateRequest(width, height, mines, f"position/{index}", (0, 0), Strategy.RANDOM))
