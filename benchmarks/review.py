"""What a review costs, beside the time that ms-toollib takes for its pluck, and how it grows with the board.

`python -m benchmarks.review FOLDER` also times the expert games that are won among the recordings there.
"""

import struct
import time
from collections.abc import Iterator
from math import dist, log10
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any
from unittest.mock import patch

import click
import ms_toollib

from benchmarks.peers import TOOLLIB
from benchmarks.rows import Row, duration, seconds_each, speedup_row
from solver_core.board import FLAG, HIDDEN, Cell, Layout, cells_marked
from solver_core.board.game import Action, Game, GameMove
from solver_core.errors import InvalidRequest
from solver_core.formats.context import Context
from solver_core.formats.reading import replay_in
from solver_core.generation import GenerateRequest, generate
from solver_core.play.review import MOST_MOVES, Grade, ReviewedMove, ReviewRequest, review
from solver_core.play.review.judge import Judge
from solver_core.solving.explanation import explain_layout
from solver_core.solving.solution import SolveRequest
from solver_core.solving.solver import solve

GAMES = 20
CELL_SIZE = 16
# As EVF codes: left down 2 and up 3, right down 4 and up 5.
BUTTONS = {Action.OPEN: (2, 3), Action.FLAG: (4, 5), Action.UNFLAG: (4, 5), Action.CHORD: (2, 4, 3, 5)}


def measure() -> Iterator[Row]:
    rng = Random(1)
    yield from _beside_pluck(f"{GAMES} written games", [_lucky_game(rng, 30, 16, 99) for _ in range(GAMES)])
    small, large = _fair_game(80, 80, 1280), _fair_game(255, 255, 13000)
    before, after = _seconds(small), _seconds(large)
    yield Row(
        f"Review of a no-guess game, 80x80 to 255x255 ({len(large.moves):,} moves)",
        ours=f"{duration(before)} to {duration(after)}",
        result=f"{after / before:.1f}x the time for {len(large.moves) / len(small.moves):.1f}x the moves",
    )
    for order in ("by rows", "from the middle outwards", "at random"):
        for sides in ((40, 126), (80, 255)):
            yield _growth_with_explain(order, *sides)


def _growth_with_explain(order: str, small: int, large: int) -> Row:
    before, after = (
        mean(seconds_each(review, [careless_game(Random(seed), side, order) for seed in range(games)]))
        for side, games in ((small, 10), (large, 1 if order == "at random" else 3))
    )
    return Row(
        f"Review with explain, {small}x{small} to {large}x{large}: safe cells opened {order}",
        ours=f"{duration(before)} to {duration(after)}",
        result=f"{after / before:.0f}x the time for {(large / small) ** 2:.0f}x the cells",
    )


def careless_game(rng: Random, side: int, order: str) -> ReviewRequest:
    """The player never looks at a number, and is never unlucky. So many moves are needless guesses."""
    cells = [(x, y) for y in range(side) for x in range(side)]
    game = Game(Layout.from_mines(side, side, rng.sample(cells, len(cells) // 5)))
    if order == "at random":
        rng.shuffle(cells)
    elif order != "by rows":
        cells.sort(key=lambda cell: dist(cell, (side / 2, side / 2)))
    for move in (GameMove(Action.OPEN, cell) for cell in cells if not game.layout[cell]):
        if game.cells_clicked(move):
            game.play(move)
    return ReviewRequest(game.layout, game.moves, explain=True)


def _beside_pluck(name: str, games: list[ReviewRequest]) -> Iterator[Row]:
    peer = mean(map(_pluck_seconds, games))
    # Pluck needs only each move's risk, so the first row leaves the adviser out.
    with patch.object(Judge, "_judge_forced_guess", _unadvised):
        yield speedup_row(
            f"Review, expert, without advice: {name}", mean(map(_seconds, games)), TOOLLIB, peer
        )
    yield speedup_row(f"Review, expert, with advice: {name}", mean(map(_seconds, games)), TOOLLIB, peer)


def _unadvised(judge: Judge, move: GameMove, risk: float) -> ReviewedMove:
    return ReviewedMove(*move, Grade.BEST_GUESS, risk)


def _seconds(game: ReviewRequest) -> float:
    return min(seconds_each(review, [game] * 3))


def _pluck_seconds(game: ReviewRequest) -> float:
    """The time for pluck alone, after the file is parsed and played. Pluck must agree with `survival`."""
    durations = []
    for _ in range(3):
        video: Any = ms_toollib.EvfVideo("", list(_as_evf(game)))
        video.parse()
        video.analyse()
        start = time.process_time()
        video.analyse_for_features(["pluck"])
        durations.append(time.process_time() - start)
    video.current_time = video.video_end_time + 1
    if abs(video.pluck - (ours := -log10(review(game).survival))) > 1e-6:
        click.echo(f"{TOOLLIB} has a pluck of {video.pluck:.6f}, and the review {ours:.6f}.", err=True)
    return min(durations)


def _as_evf(game: ReviewRequest) -> bytes:
    """Version 3, with a click every 10 ms and no movement between clicks."""
    layout, played = game.layout, Game(game.layout)
    # A right click on a hidden cell always changes it, so wasted moves are left out.
    moves = [move for move in game.moves if played.play(move)]
    header = struct.pack(
        ">3B2BHBHH", 3, 0x80, 0x80, layout.height, layout.width, layout.mines, CELL_SIZE, 0, 0
    )
    bits = layout.symbols("0", "1") + "0" * (-len(layout.cells) % 8)
    events = (
        struct.pack(">B3sHH", code, (10 * index).to_bytes(3), CELL_SIZE * x, CELL_SIZE * y)
        for index, (action, (x, y), _) in enumerate(moves)
        for code in BUTTONS[action]
    )
    length, mines = (10 * len(moves)).to_bytes(3), int(bits, 2).to_bytes(len(bits) // 8)
    return b"".join([header, length, bytes(8), mines, *events, b"\xff"])


def _lucky_game(rng: Random, width: int, height: int, mines: int) -> ReviewRequest:
    """A player works locally, flags and chords. Each guess is the safest of the cells with no mine."""
    layout = Layout.from_mines(
        width, height, (divmod(index, width)[::-1] for index in rng.sample(range(1, width * height), mines))
    )
    game, last = Game(layout), (0, 0)
    game.open(last)
    while not game.over:
        solution = solve(SolveRequest(game.position, mines, advice=False))
        if safe := solution.safe_cells:
            last = min(safe, key=lambda cell: abs(cell[0] - last[0]) + abs(cell[1] - last[1]))
            _open_by_chord(game, last, set(solution.mine_cells))
        else:
            risks = solution.probabilities or []
            lucky = [cell for cell in cells_marked(game.position.cells, HIDDEN, width) if not layout[cell]]
            game.open(last := min(lucky, key=lambda cell: risks[cell[1]][cell[0]] or 0))
    return ReviewRequest(layout, game.moves)


def _open_by_chord(game: Game, cell: Cell, known_mines: set[Cell]) -> None:
    """Clicks the cell itself if no number beside it has all its mines known."""
    position = game.position
    for clue in position.neighbours(cell):
        mines = [near for near in position.neighbours(clue) if near in known_mines]
        if position[clue] == len(mines):
            for mine in mines:
                if position[mine] != FLAG:
                    game.flag(mine)
            game.chord(clue)
            return
    game.open(cell)


def _fair_game(width: int, height: int, mines: int) -> ReviewRequest:
    """Follows a no-guess board's explanation. Each safe cell is clicked and then chorded, as in a hurry."""
    board = generate(GenerateRequest(width, height, mines, "review", (width // 2, height // 2)))
    game = Game(board.layout)
    game.open(board.first_click)
    for step in explain_layout(board.layout, board.first_click):
        flags = [GameMove(Action.FLAG, cell) for cell in step.mine_cells]
        clicks = [
            GameMove(action, cell) for cell in step.safe_cells for action in (Action.OPEN, Action.CHORD)
        ]
        for move in flags + clicks:
            if not game.over:
                game.play(move)
    return ReviewRequest(board.layout, game.moves[:MOST_MOVES])


def _recorded_games(folder: Path) -> Iterator[ReviewRequest]:
    for path in sorted(folder.iterdir()):
        try:
            game = ReviewRequest.from_replay(replay_in(path.read_bytes(), Context()))
        except InvalidRequest:
            continue
        if len(game.layout.cells) == 30 * 16 and review(game).won:
            yield game


@click.command()
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path | None) -> None:
    """Times reviews of games that it writes, and of the recordings in FOLDER."""
    rows = list(measure())
    if folder and (games := list(_recorded_games(folder))):
        rows += _beside_pluck(f"{len(games)} recorded games", games)
    for row in rows:
        click.echo(f"| {row.work} | {row.ours} | {row.peer} | {row.result} |")


if __name__ == "__main__":
    main()
