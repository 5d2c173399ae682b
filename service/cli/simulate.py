"""`noguess simulate`"""

from functools import partial
from typing import Any

import click

from noguess.operations.simulate import SimulationPlan
from noguess.settings import Settings
from service.cli import views
from service.cli.cores import in_chunks
from service.cli.options import jobs_option, json_option, options_of, read_settings
from service.cli.streams import print_json, print_lines, progress_bar
from solver_core.simulation import SimulationRequest, SimulationResult, Tally, summarise

EXAMPLES = """\b
Examples:
  noguess simulate --preset expert --first-click 0,0 --games 10000
  noguess simulate --preset expert --strategy opening --first-click 3,3 --policy safest
  noguess simulate --seed 1 --json
"""


@click.command(epilog=EXAMPLES)
@options_of(SimulationPlan.parameters)
@jobs_option
@json_option
def simulate(jobs: int | None, as_json: bool, **options: Any) -> None:
    """Play whole games on all cores, and give the win rate with its confidence interval.

    Game i is played on the board of the seed SEED/i, so the result does not depend on --jobs.
    """
    settings = read_settings()
    plan = SimulationPlan.read(SimulationPlan.parameters.load(options), settings)
    request, tally = plan.request, Tally()
    with (
        in_chunks(partial(_play, plan, settings), range(request.games), jobs) as chunks,
        progress_bar("games", request.games) as advance,
    ):
        for games, chunk_tally in chunks:
            tally += chunk_tally
            advance(len(games))
    if not as_json:
        print_lines(*_view(request, summarise(tally)))
        return
    print_json(summarise(tally))
    if plan.seed_drawn:
        click.echo(f"Seed {request.seed}", err=True)


def _play(plan: SimulationPlan, settings: Settings, games: range) -> Tally:
    return plan.play(games, settings.job_budget())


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
