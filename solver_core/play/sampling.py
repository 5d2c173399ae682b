"""Positions drawn from games, with their true layouts. docs/specification.md says which one a seed gets.

Before each game a number is drawn, and the game is stopped at its position of that number. If it ends first,
the next game is played. So each position that the player meets has the same chance. And every layout that
fits the position would have been played, and stopped, in the same way, so the true one is a fair draw from
them. Picking one of a finished game's positions would not do: it would favour layouts that end a game soon.
`keep`, `difficulty`, `min_opened` and `split` look at the position alone, so they leave the draw fair.
"""

from dataclasses import replace
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from solver_core.board import HIDDEN, Layout, Position, in_rows
from solver_core.errors import ImpossibleBoard, InvalidRequest, TooHard
from solver_core.generation import Strategy, deal_layout
from solver_core.generation.rating import DIFFICULTY_BY_RANK, Difficulty
from solver_core.kernels.budget import Budget
from solver_core.kernels.exact.position_finder import PositionFinder
from solver_core.kernels.rate.position_rater import PositionRater
from solver_core.parameters import parameter, request_class
from solver_core.play.simulation import POLICIES, GamesRequest, Policy
from solver_core.seeds import seed_key
from solver_core.solving.solution import Solution, SolveRequest
from solver_core.solving.solver import solve

GAMES_A_HALVING = 64
"""Part of the rule. After so many games that end too soon, the next are stopped twice as early."""

USUAL_MIN_OPENED = 25
"""The few ways in which a game can begin come up again and again. Positions this large seldom do."""

MOST_GAMES = 100_000
_WORK_A_GAME = 20_000

_TRIAL_GAMES = range(50, 2001)
_TRIAL_CELLS = 3_000_000
_TRIAL_WORK = 1_000_000_000


class Keep(StrEnum):
    """Which positions may be drawn.

    Attributes:
        ANY: Every position of an unfinished game, from the first click on.
        HARD: Those in which one clue at a time proves no cell safe.
        SOLVABLE: Those `HARD` ones in which logic proves a cell safe.
        GUESS: The other `HARD` ones, in which no cell can be proved safe.
    """

    ANY = "any"
    HARD = "hard"
    SOLVABLE = "solvable"
    GUESS = "guess"


class Split(StrEnum):
    """The two halves of all positions. A position and its mirror images are in the same one."""

    TRAIN = "train"
    TEST = "test"


_KEEP_RANK = {keep: rank for rank, keep in enumerate(Keep)}
_REACH = {Keep.ANY: 3, Keep.HARD: 2, Keep.SOLVABLE: 1, Keep.GUESS: 1}
_WANTED = {
    Keep.ANY: "had a position past its first click",
    Keep.HARD: "had a position in which one clue at a time is not enough",
    Keep.SOLVABLE: "had a position that logic solves but one clue at a time does not",
    Keep.GUESS: "needed a guess",
}


@request_class
class SamplingRequest(GamesRequest):
    """The games from which `draw_position` draws, and the positions that it may keep.

    Raises:
        InvalidRequest: A value is out of range.
        ImpossibleBoard: The mines do not fit on the board, or a guess is wanted of a no-guess board, or
            together with a difficulty.
    """

    policy: Policy = parameter(
        f"{POLICIES} Only under `best` may a seed's position change in a later release.",
        default=Policy.SAFEST,
    )
    keep: Keep = parameter(
        "Which positions: `any`; `hard`, where one clue at a time proves no cell safe; `solvable`, "
        "the hard ones where logic does; or `guess`, where nothing does.",
        default=Keep.ANY,
    )
    min_opened: int = parameter("The fewest opened cells that the position may have.", default=1)
    split: Split | None = parameter(
        "Draws from one half of all positions. A position and its mirror images belong to one of the two, "
        "whatever the seed.",
        default=None,
    )
    difficulty: Difficulty | None = parameter(
        "The least reasoning that proves a cell safe. `easy`: one clue at a time, or that no mine is left. "
        "`medium`: two together. `hard`: three or four. `fiendish`: more, or clues with the mine count.",
        default=None,
    )

    def __post_init__(self) -> None:
        GamesRequest.__post_init__(self)
        if self.split:
            self.board_topology.check_square("split")
        safe_cells = self.width * self.height - self.mines
        if self.min_opened > 1 and self.min_opened >= safe_cells:
            raise InvalidRequest(
                f"min_opened is {self.min_opened}, but a game on these boards ends when {safe_cells} "
                "cells are open. Give fewer."
            )
        if self.keep == Keep.GUESS and self.strategy == Strategy.NO_GUESS:
            raise ImpossibleBoard("A no_guess board never needs a guess. Choose another strategy or keep.")
        if self.keep == Keep.GUESS and self.difficulty:
            raise ImpossibleBoard(
                "A position that needs a guess has no difficulty. Change keep, or leave difficulty out."
            )


class LabelledPosition(NamedTuple):
    """A position from a game, with all that is true of it.

    Attributes:
        solution: The position, with its probabilities and its best move.
        layout: Where the mines really are.
    """

    solution: Solution
    layout: Layout

    @property
    def difficulty(self) -> Difficulty | None:
        """The least reasoning that proves a cell safe, or None if nothing does. Each use works it out."""
        return difficulty_of(self.solution.position, self.layout, Budget())


def difficulty_of(position: Position, layout: Layout, budget: Budget) -> Difficulty | None:
    """The layout must fit the position. Every one that does, with as many mines, gives the same answer."""
    rank = PositionRater(position.topology, budget).rank(position.cells, layout.numbers)
    return None if rank is None else DIFFICULTY_BY_RANK[rank]


def usual_min_opened(width: int, height: int, mines: int) -> int:
    """On a small board it leaves the second half of a game to draw from."""
    return max(1, min(USUAL_MIN_OPENED, (width * height - mines) // 2))


def split_of(width: int, cells: bytes) -> Split:
    """Of a position's `cells`. Turned a quarter it is the same puzzle too, so rows and columns may swap."""
    rows = in_rows(cells, width)
    columns = [cells[x::width] for x in range(width)]
    images = [b"\xff".join(lines[::step]) for lines in (rows, columns) for step in (1, -1)]
    least = min(*images, *(image[::-1] for image in images))
    return Split.TEST if sha256(least).digest()[0] % 2 else Split.TRAIN


def draw_position(request: SamplingRequest, budget: Budget | None = None) -> LabelledPosition:
    """Plays the games of a seed until one reaches a position of the kind wanted, and solves that position.

    Args:
        request: How to deal and play the games, and which positions to keep.
        budget: Limits on work and memory, and a way to cancel. The default is `Budget()`.

    Returns:
        The `LabelledPosition`. Unless the policy is `best`, a request gives the same position and layout in
            every release. Its best move may change.

    Raises:
        ImpossibleBoard: It is proved that no board meets the request.
        TooHard: The budget ran out, or 100,000 games had no such position.
        Cancelled: The budget was cancelled.
    """
    budget = budget or Budget()
    finder = _finder(request, budget)
    reach = _reach(request)
    for game in range(MOST_GAMES):
        to_pass = (seed_key(f"{request.seed}/{game}/stop") % reach) >> (game // GAMES_A_HALVING)
        if layout := _play(request, game, to_pass, finder, budget):
            return LabelledPosition(_solved(request, finder, budget), layout)
    raise TooHard(_none_found(request, MOST_GAMES))


def refuse_if_too_rare(request: SamplingRequest) -> None:
    """Tries some games, whatever the seed, so that a batch is refused at once and not item after item."""
    games = min(max(_TRIAL_CELLS // (request.width * request.height), _TRIAL_GAMES[0]), _TRIAL_GAMES[-1])
    trial, budget = replace(request, seed="trial"), Budget(_TRIAL_WORK)
    try:
        finder = _finder(request, budget)
        for game in range(games):
            if _play(trial, game, 0, finder, budget):
                return
    except TooHard:
        return  # The boards are slow to deal, which says nothing about their positions.
    raise InvalidRequest(_none_found(request, games))


def _reach(request: SamplingRequest) -> int:
    """Part of the rule: how many of a game's positions can be drawn. Few games have more of that kind."""
    sides, difficulty = request.width + request.height, request.difficulty
    if difficulty is None or (difficulty, request.keep) == (Difficulty.EASY, Keep.ANY):
        return sides * _REACH[request.keep] // 2
    return sides // 2 if difficulty == Difficulty.MEDIUM else sides // 8 + 1


def _finder(request: SamplingRequest, budget: Budget) -> PositionFinder:
    unopened = Position.on(request.board_topology, bytes([HIDDEN]) * (request.width * request.height))
    rank = request.difficulty.rank if request.difficulty else None
    return PositionFinder(unopened, request.mines, budget, request.min_opened, rank)


def _play(
    request: SamplingRequest, game: int, to_pass: int, finder: PositionFinder, budget: Budget
) -> Layout | None:
    """The game's layout, if the finder has stopped at a position that is wanted."""
    budget.spend(_WORK_A_GAME)
    layout = deal_layout(request.board(game), budget)
    finder.start(layout.numbers, _KEEP_RANK[request.keep], to_pass)
    finder.play_from(request.first_click)
    while not (finder.found or finder.over or request.policy == Policy.LOGIC):
        advised = _solved(request, finder, budget).best_move if request.policy == Policy.BEST else None
        finder.play_from(advised.cell if advised else finder.safest_cell())
    if not finder.found or (request.split and split_of(request.width, finder.position()) != request.split):
        return None
    return layout


def _solved(request: SamplingRequest, finder: PositionFinder, budget: Budget) -> Solution:
    position = Position.on(request.board_topology, finder.position())
    return solve(SolveRequest(position, request.mines), budget)


def _none_found(request: SamplingRequest, games: int) -> str:
    wanted, to_change = _WANTED[request.keep], "keep"
    if request.difficulty:
        wanted += f" whose difficulty is {request.difficulty}"
        to_change += ", difficulty"
    if request.min_opened > 1:
        wanted += f" with {request.min_opened} or more cells open"
        to_change += ", min_opened"
    if request.split:
        wanted += f" in the split {request.split}"
        to_change += ", split"
    return (
        f"Such positions are too rare on these boards: none of {games:,} games {wanted}. "
        f"Change {to_change}, the size or the mines."
    )
