"""`noguess simulate`"""

from functools import partial
from typing import Any

import click

from noguess.settings import Settings
from service.cli import views
from service.cli.cores import in_chunks
from service.cli.options import (
    Whole,
    budget_of,
    choice,
    deal_options,
    deal_values,
    jobs_option,
    json_option,
    read_settings,
)
from service.cli.streams import print_json, print_lines, progress_bar
from solver_core.generation import Strategy
from solver_core.simulation import Policy, SimulationRequest, SimulationResult, Tally, play_games, summarise

EXAMPLES = """\b
Examples:
  noguess simulate --preset expert --first-click 0,0 --games 10000
  noguess simulate --preset expert --strategy opening --first-click 3,3 --policy safest
  noguess simulate --seed 1 --json
"""


@click.command(epilog=EXAMPLES)
@deal_options
@choice("--strategy", Strategy, "How boards are dealt; default: safe.")
@choice("--policy", Policy, "How the player guesses; default: best.")
@click.option("--games", type=Whole(1), help="How many to play; default: 1000.")
@jobs_option
@json_option
def simulate(jobs: int | None, as_json: bool, **options: Any) -> None:
    """Play whole games on all cores, and give the win rate with its confidence interval.

    Game i is played on the board of the seed SEED/i, so the result does not depend on --jobs.
    """
    request = SimulationRequest(**deal_values(options))
    tally = Tally()
    with (
        in_chunks(partial(_play, request, read_settings()), range(request.games), jobs) as chunks,
        progress_bar("games", request.games) as advance,
    ):
        for games, chunk_tally in chunks:
            tally += chunk_tally
            advance(len(games))
    if not as_json:
        print_lines(*_view(request, summarise(tally)))
        return
    print_json(summarise(tally))
    if options["seed"] is None:
        click.echo(f"Seed {request.seed}", err=True)


def _play(request: SimulationRequest, settings: Settings, games: range) -> Tally:
    return play_games(request, games.start, games.stop, budget_of(settings))


def _view(request: SimulationRequest, result: SimulationResult) -> list[str]:
    board = f"{request.width}x{request.height} with {views.counted(request.mines, 'mine')}"
    low, high = result.interval
    shares = (f"{logic} {share:.1%}" for logic, share in result.cells_by_logic.items())
    return [
        views.field("Board", f"{board}, strategy {request.strategy} from {views.cell(request.first_click)}"),
        views.field("Policy", request.policy),
        views.field("Seed", views.seed(request.seed), wrap=False),
        views.field("Won", f"{result.wins:,} of {views.counted(result.games, 'game')}"),
        views.field("Win rate", f"{result.win_rate:.2%} (95% confidence interval {low:.2%} to {high:.2%})"),
        views.field(
            "Guesses", f"{result.guesses_per_game:.2f} a game; {result.no_guess_rate:.2%} won without any"
        ),
        views.field("Cells by", ", ".join(shares)),
    ]
