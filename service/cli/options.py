"""Options that several commands share. Each is named after its parameter in the API."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import click

from noguess.settings import InvalidSetting, Settings
from service.cli.exits import WANTS_JSON
from solver_core.board import MAX_SIDE, PRESETS, Cell
from solver_core.errors import InvalidRequest
from solver_core.generation import Method, Rng, Strategy, default_first_click, draw_seed
from solver_core.kernels.budget import Budget
from solver_core.logic import Logic
from solver_core.solution import Flags

Values = dict[str, Any]
Command = Callable[..., None]
Decorator = Callable[[Command], Command]

_LARGEST = 2**31 - 1


class Whole(click.ParamType[int]):
    """An integer that the kernels can hold."""

    name = "integer"

    def __init__(self, least: int, most: int = _LARGEST) -> None:
        self.least, self.most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        number: int = click.INT.convert(value, param, ctx)
        if not self.least <= number <= self.most:
            self.fail(f"{number} is not from {self.least:,} to {self.most:,}.", param, ctx)
        return number


class CellType(click.ParamType[Cell]):
    name = "x,y"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Cell:
        found = re.fullmatch(r"[(\[ ]*(-?\d{1,9}) *, *(-?\d{1,9})[)\] ]*", str(value))
        if found is None:
            self.fail(f"{value!r} is not a cell such as 3,4, counted from 0 at the top left.", param, ctx)
        return int(found[1]), int(found[2])


def choice(name: str, choices: Iterable[str], help: str) -> Decorator:
    names = [str(each) for each in choices]
    return click.option(name, type=click.Choice(names), metavar="NAME", help=f"{help} [{', '.join(names)}]")


def _together(*decorators: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _note_json(ctx: click.Context, param: click.Parameter, value: bool) -> bool:
    ctx.meta[WANTS_JSON] = value
    return value


json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_note_json, help="Print the API's JSON."
)
jobs_option = click.option("-j", "--jobs", type=Whole(1, 1024), help="Processes to use; default: one a core.")

deal_options = _together(
    choice("--preset", PRESETS, "A standard size; default: beginner."),
    click.option("--width", type=Whole(1, MAX_SIDE), help="Columns, with --height and --mines."),
    click.option("--height", type=Whole(1, MAX_SIDE), help="Rows."),
    click.option("--mines", type=Whole(0), help="The total number of mines."),
    click.option("--seed", help="Any text; the same seed always gives the same result. Default: a new one."),
    click.option("--first-click", type=CellType(), help="From 0,0 at the top left; default: the centre."),
)
generate_options = _together(
    deal_options,
    choice("--strategy", Strategy, "What is promised of the board; default: no_guess."),
    choice("--rng", Rng, "The random generator; default: pcg."),
    choice("--method", Method, "How a no-guess board is found; default: auto."),
    choice("--min-logic", Logic, "The board must need at least this logic."),
    choice("--max-logic", Logic, "The board may need at most this logic."),
    click.option("--min-3bv", type=Whole(0), help="The least 3BV."),
    click.option("--max-3bv", type=Whole(0), help="The greatest 3BV."),
    click.option("--version", type=Whole(1), help="Of the generator; default: 1."),
)
solve_options = _together(
    click.option("--mines-left", type=Whole(-_LARGEST), help="The game's counter: the total less flags."),
    click.option("--density", type=float, help="Each cell's chance of a mine, if there is no total."),
    choice("--flags", Flags, "Whether flags may be wrong; default: check."),
    click.option("--legend", help="What symbols mean, such as .:hidden,x:flag"),
    click.option("--explain", is_flag=True, default=None, help="Give the reasoning, step by step."),
    click.option("--exact", is_flag=True, default=None, help="Count the layouts; in JSON, give fractions."),
    click.option("--advice/--no-advice", default=None, help="Look for the best move; default: yes."),
)


def given(options: Mapping[str, Any]) -> Values:
    return {name: value for name, value in options.items() if value is not None}


def deal_values(options: Mapping[str, Any]) -> Values:
    """The options as fields of a request: a size in place of a preset, a first click and a seed."""
    values = given(options)
    sizes = [name for name in ("width", "height", "mines") if name in values]
    if sizes and "preset" in values:
        raise InvalidRequest("Give either --preset, or --width, --height and --mines.")
    if 0 < len(sizes) < 3:
        raise InvalidRequest("Give all of --width, --height and --mines, or a --preset.")
    if not sizes:
        values |= PRESETS[values.pop("preset", "beginner")]._asdict()
    return {
        "seed": draw_seed(),
        "first_click": default_first_click(values["width"], values["height"]),
        **values,
    }


def read_settings() -> Settings:
    """The commands keep to the limits of a service's job, which `NOGUESS_*` variables set."""
    try:
        return Settings.from_environment()
    except InvalidSetting as error:
        raise InvalidRequest(str(error)) from None


def budget_of(settings: Settings) -> Budget:
    return Budget(settings.job_work, settings.job_memory)
