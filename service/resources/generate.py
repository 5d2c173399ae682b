"""`/v1/generate`, and the parameters of a deal, which batches and simulations share."""

from flask import Response

from service.answering import answer
from service.browsers import immutable
from service.context import current_service
from service.openapi.replies import BINARY, IF_NONE_MATCH, NOT_MODIFIED, PREFER, SVG, TEXT, reply
from service.reading.fields import Choice, Coordinates, Integer, Seed, Side, Wait
from service.reading.parameters import Parameters, Values
from service.resources.jobs import QUEUED
from service.resources.resource import Resource
from service.resources.results import Board
from solver_core.board import PRESETS
from solver_core.errors import InvalidRequest
from solver_core.formats import WRITABLE_FORMATS
from solver_core.generation import GenerateRequest, Method, Rng, Strategy, default_first_click, draw_seed
from solver_core.logic import Logic
from worker.reading import check_sides
from worker.tasks import GenerateTask

blueprint = Resource("generate", __name__, description="Boards, reproducible from a seed.")

SIZE = ("width", "height", "mines")
STRATEGIES = (
    "`no_guess`: logic alone clears it. `opening`: the 3x3 around the first click is clear. `safe`: that "
    "cell is clear. `relocate`: a clicked mine moves to the first free cell. `random`: no promise."
)
LAYOUT_HEADERS = ["Cache-Status", "Server-Timing", "Content-Disposition", "X-First-Click"]


def layout_format() -> Choice:
    return Choice("The form of the reply.", ["json", *WRITABLE_FORMATS], default="json")


class DealParameters(Parameters):
    preset = Choice(
        "In place of a size: `beginner` 9x9/10 (the default), `intermediate` 16x16/40, `expert` 30x16/99 "
        "or `evil` 30x20/130.",
        PRESETS,
    )
    width = Side("Columns. Give it with `height` and `mines`.")
    height = Side("Rows.")
    mines = Integer("The board's total.", minimum=0)
    seed = Seed(
        'Any text or integer, of up to 256 characters; `42` and `"42"` are one seed. Omitted, one is drawn.',
        setting="max_seed_length",
    )
    first_click = Coordinates("Where play begins. By default `[width // 2, height // 2]`.")


class BoardParameters(DealParameters):
    strategy = Choice(STRATEGIES, Strategy, default=Strategy.NO_GUESS)
    rng = Choice("The random number generator.", Rng, default=Rng.PCG)
    method = Choice(
        "For `no_guess`. `uniform` deals until a board passes; `repair` moves mines until it does.",
        Method,
        default=Method.AUTO,
    )
    min_logic = Choice("Some step needs this rule set or a stronger one.", Logic)
    max_logic = Choice("No step needs a stronger rule set.", Logic)
    min_3bv = Integer("The least 3BV.", minimum=0)
    max_3bv = Integer("The most 3BV.", minimum=0)
    version = Integer("Of the generator. With a seed, the default never changes.", minimum=1, default=1)


class GenerateParameters(BoardParameters):
    format = layout_format()
    wait = Wait(default=10)


@blueprint.operation(
    "GET",
    "/v1/generate",
    takes=GenerateParameters,
    headers=[PREFER, IF_NONE_MATCH],
    replies={
        200: reply(
            "The board.", Board, [TEXT, SVG, BINARY], [*LAYOUT_HEADERS, "X-Seed", "ETag", "Cache-Control"]
        ),
        202: QUEUED,
        304: NOT_MODIFIED,
    },
    problems=[503],
)
def generate(values: Values) -> Response:
    """Generate a board

    The same parameters and seed give the same board for ever, so a seeded reply is `immutable`.
    """
    response = generate_from_body(values)
    return immutable(response) if "seed" in values else response


@blueprint.operation(
    "POST",
    "/v1/generate",
    takes=GenerateParameters,
    headers=[PREFER],
    replies={200: reply("The board.", Board, [TEXT, SVG, BINARY], [*LAYOUT_HEADERS, "X-Seed"]), 202: QUEUED},
    problems=[503],
)
def generate_from_body(values: Values) -> Response:
    """Generate a board, from a body

    As `GET`, with the parameters in JSON.
    """
    reply_format, wait = values.pop("format", "json"), values.pop("wait", None)
    return answer(GenerateTask(GenerateRequest(**completed(values))), reply_format, wait)


def completed(values: Values) -> Values:
    """`DealParameters` with the preset spelled out, and with a seed and a first click."""
    missing = [name for name in SIZE if name not in values]
    if len(missing) < len(SIZE) and "preset" in values:
        raise InvalidRequest("Give either preset, or width, height and mines.")
    if 0 < len(missing) < len(SIZE):
        raise InvalidRequest(f"Give {' and '.join(missing)} too: a size is width, height and mines.")
    full = dict(values)
    if missing:
        full["width"], full["height"], full["mines"] = PRESETS[full.pop("preset", "beginner")]
        check_sides(full["width"], full["height"], current_service().settings.max_side)
    if "seed" not in full:
        full["seed"] = draw_seed()
    full.setdefault("first_click", default_first_click(full["width"], full["height"]))
    return full
