"""Play whole games, or play on from a position, and measure the win rate."""

from marshmallow.fields import Dict, Float, Integer, Nested

from noguess.operations.read import Sides, legend_field, read_input
from noguess.problems import echoing_conflicts
from noguess.schemas.deals import DealParameters, batch_seed, complete_deal, seed_in
from noguess.schemas.guesses import Candidates
from noguess.schemas.inputs import warnings_field
from noguess.schemas.parameters import Coordinates, FieldsOf, Grid, Values, about
from noguess.schemas.replies import Reply, chance, pair_of
from noguess.schemas.topologies import TopologyReply
from noguess.settings import Settings
from solver_core.board import InputWarning
from solver_core.errors import InvalidRequest
from solver_core.kernels.budget import Budget
from solver_core.play.play_outs import PlayOutRequest, first_moves
from solver_core.play.simulation import DEFAULT_GAMES, SimulationRequest
from solver_core.solving.solution import PositionAndMines, needs_whole_board

_ONLY_FOR_DEALS = ("preset", "width", "height", "first_click", "strategy")
_ONLY_FOR_POSITIONS = ("candidates", "legend", "continues")


class SimulationParameters(DealParameters):
    seed = batch_seed()
    options = FieldsOf(SimulationRequest)
    board = Grid("A position to play on from, with `mines`, on layouts drawn evenly from all that fit.")
    candidates = Candidates("The first moves to try in a position; by default the best move and its rivals.")
    legend = legend_field()
    continues = Sides()


class FirstMoveReply(Reply):
    cell = Coordinates()
    wins = Integer()
    win_rate = chance()
    interval = pair_of(Float(), **about("The 95% confidence interval of `win_rate`."))
    lead = Float(**about("Its `win_rate` less that of the first candidate, on the same layouts."))
    lead_interval = pair_of(Float(), **about("The 95% confidence interval of `lead`."))


class SimulationResultReply(TopologyReply):
    optional = ("candidates", "warnings")
    games = Integer()
    wins = Integer()
    win_rate = chance()
    interval = pair_of(Float(), **about("The 95% confidence interval of `win_rate`."))
    guesses_per_game = Float()
    no_guess_rate = chance(**about("The share of games won without a guess."))
    cells_by_logic = Dict(
        values=Float(), **about("The shares of cells that each rule set, or a `guess`, opened.")
    )
    candidates = Nested(
        FirstMoveReply, many=True, **about("From a position: each first move. The rest is about the first.")
    )
    warnings = warnings_field()


def read_whole_games(values: Values, settings: Settings) -> SimulationRequest:
    for name in _ONLY_FOR_POSITIONS:
        if name in values:
            raise InvalidRequest(f"{name} is for playing on from a position: give board too.")
    games = _games_in(values, settings)
    return SimulationRequest(**complete_deal(values | {"games": games}, settings, "max_batch_seed_length"))


def read_play_outs(
    values: Values, settings: Settings, budget: Budget
) -> tuple[PlayOutRequest, tuple[InputWarning, ...]]:
    """Reading the position, checking it and choosing any candidates spend from `budget`."""
    for name in _ONLY_FOR_DEALS:
        if name in values:
            raise InvalidRequest(f"{name} is for dealing boards; leave it out to play on from a position.")
    games = _games_in(values, settings)
    reading, options, context = read_input(values, settings, budget)
    position, mines, warnings = reading.trusted_position, options["mines"], tuple(context.warnings)
    if position.continues:
        raise needs_whole_board("Playing on from a position")
    if mines is None:
        raise InvalidRequest("Playing on from a position needs its total of mines: give mines.")
    with echoing_conflicts(PositionAndMines(position, mines), warnings):
        candidates = first_moves(position, mines, options.get("candidates"), budget)
    settings.check_limit("max_batch_items", games * len(candidates), "games times candidates is too large")
    seed = seed_in(values, settings, "max_batch_seed_length")
    options.pop("geometry", None)
    options |= {"candidates": candidates, "games": games, "seed": seed}
    return PlayOutRequest(position, **options), warnings


def _games_in(values: Values, settings: Settings) -> int:
    games: int = values.get("games", min(DEFAULT_GAMES, settings.max_batch_items))
    settings.check_limit("max_batch_items", games, "games is too large")
    return games
