"""What a hint costs beside a whole explanation of the same position. No peer gives hints."""

from collections.abc import Iterator
from random import Random
from statistics import mean, median

from benchmarks.rows import Row, duration, seconds_each
from solver_core.board import Position
from solver_core.board.game import Game
from solver_core.generation import GenerateRequest, generate
from solver_core.solving.hints import HintRequest, hint
from solver_core.solving.solution import SolveRequest
from solver_core.solving.solver import solve
from tests.solver_core.solving.positions import scattered_positions


def measure() -> Iterator[Row]:
    for name, with_flags in (("with flags", True), ("without flags", False)):
        yield _row(f"Hint, expert {name}", list(played_positions(30, 16, 99, 10, with_flags)), 99)
    for side, mines in ((80, 1280), (255, 13000)):
        yield _row(f"Hint, scattered {side}x{side}/{mines}", scattered_positions(side, side, mines, 3), mines)


def played_positions(width: int, height: int, mines: int, games: int, with_flags: bool) -> Iterator[Position]:
    """Every position of some no-guess games, in which a player follows the hints."""
    rng = Random(1)
    for seed in range(games):
        board = generate(GenerateRequest(width, height, mines, f"hints/{seed}", (width // 2, height // 2)))
        game, cell = Game(board.layout), board.first_click
        while game.open(cell) and not game.over:
            yield game.position
            steps = hint(HintRequest(game.position, mines, near=cell)).steps
            assert steps
            for mine in (mine for step in steps for mine in step.mine_cells if with_flags):
                game.flag(mine)
            cell = rng.choice(steps[-1].safe_cells)


def _row(work: str, positions: list[Position], mines: int) -> Row:
    hints = seconds_each(lambda position: hint(HintRequest(position, mines)), positions)
    whole = seconds_each(lambda each: solve(SolveRequest(each, mines, explain=True)), positions)
    return Row(
        work,
        ours=f"median {duration(median(hints))}, mean {duration(mean(hints))}, most {duration(max(hints))}",
        peer=f"solve with explain {duration(mean(whole))}",
        result=f"{mean(whole) / mean(hints):.1f}x",
    )
