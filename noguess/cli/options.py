"""Options that several commands share. Those of an operation are made from its schema, which checks them."""

from collections.abc import Callable, Container, Iterable
from pathlib import Path
from typing import IO, Any

import click
from marshmallow.fields import Field

from noguess.cli.exits import WANTS_JSON
from noguess.schemas.deals import MaskRows
from noguess.schemas.parameters import (
    Choice,
    Coordinates,
    Crop,
    Number,
    Parameters,
    Switch,
    TopologyField,
    Whole,
)
from noguess.settings import InvalidSetting, Settings
from solver_core.board import NamedTiling
from solver_core.errors import InvalidRequest
from solver_core.formats.decoding import MAX_INPUT

Command = Callable[..., None]
Decorator = Callable[[Command], Command]

_METAVARS = {Whole: "INTEGER", Number: "NUMBER", Coordinates: "X,Y", Crop: "L,T,R,B", Choice: "NAME"}
_OWN_HELP = {
    "mask": "A shape, with --mines, in place of a size: a file of rows in which # is a cell and . is not.",
    "topology": "Which cells are neighbours: square, hex, triangle or knight. Or JSON, or a file of it: "
    '{"offsets": [[dx, dy], ...]} for the same steps from every cell, or {"neighbours": [[i, ...], ...]} '
    "with the indexes y * width + x of each cell's neighbours, and perhaps outlines.",
    "geometry": "Add neighbours and outlines to the JSON, from which any board can be drawn.",
    "seed": "Any text. Omitted, one is drawn.",
    "effort": "How long to think about each best guess.",
}
"""For the parameters whose descriptions are true of the service alone."""
_MASK_BYTES = 1 << 21  # more than `read_mask` takes in any encoding, so it refuses a file that is cut here


def options_of(schema: Parameters, but: Container[str] = ("board",)) -> Decorator:
    """An option for each parameter, with dashes for underscores. One that is not given is None."""

    def decorate(command: Command) -> Command:
        for name, field in reversed(schema.fields.items()):
            if name not in but:
                command = _option(name.replace("_", "-"), field)(command)
        return command

    return decorate


def _option(name: str, field: Field[Any]) -> Decorator:
    help = _OWN_HELP.get(name, field.metadata["description"].replace("`", ""))
    default = field.metadata.get("default")
    if isinstance(field, Switch):
        return click.option(
            f"--{name}/--no-{name}" if default else f"--{name}", is_flag=True, default=None, help=help
        )
    if isinstance(field, MaskRows):
        return click.option(f"--{name}", type=click.File("rb"), callback=_mask_bytes, help=help)
    if isinstance(field, Choice):
        help += f" [{', '.join(field.choices)}]"
    if default is not None:
        help += f" [default: {default}]"
    if isinstance(field, TopologyField):
        return click.option(f"--{name}", metavar="NAME|JSON|FILE", callback=_topology_or_file, help=help)
    return click.option(f"--{name}", metavar=_METAVARS.get(type(field), "TEXT"), help=help)


def _topology_or_file(ctx: click.Context, param: click.Parameter, text: str | None) -> str | bytes | None:
    """A bare word that names no file is left for the schema, which knows what may have been meant."""
    if text is None or text in list(NamedTiling) or text.lstrip().startswith("{"):
        return text
    if text.isalpha() and not Path(text).is_file():
        return text
    file: IO[bytes] = click.File("rb").convert(text, param, ctx)
    return file.read(MAX_INPUT + 1)


def _mask_bytes(ctx: click.Context, param: click.Parameter, file: IO[bytes] | None) -> bytes | None:
    return None if file is None else file.read(_MASK_BYTES)


def format_option(formats: Iterable[str], help: str) -> Decorator:
    names = list(formats)
    return click.option(
        "--format", type=click.Choice(names), metavar="NAME", help=f"{help} [{', '.join(names)}]"
    )


def _note_json(ctx: click.Context, param: click.Parameter, value: bool) -> bool:
    ctx.meta[WANTS_JSON] = value
    return value


json_option = click.option("--json", "as_json", is_flag=True, callback=_note_json, help="The API's JSON.")
jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(1, 1024), help="Processes; default: one a core."
)


def read_settings() -> Settings:
    """The commands keep to the budget of a service's job, which `NOGUESS_*` variables set."""
    try:
        return Settings.from_environment().without_request_limits()
    except InvalidSetting as error:
        raise InvalidRequest(str(error)) from None
