"""`/v1/boards`, and the reading of a layout, which `/v1/verify` shares."""

from flask import Response

from service.answering import answer
from service.browsers import immutable
from service.context import current_service
from service.openapi.replies import BINARY, IF_NONE_MATCH, NOT_MODIFIED, PREFER, SVG, TEXT, reply
from service.reading.bodies import Upload
from service.reading.fields import Choice, Coordinates, Grid, Text, Wait
from service.reading.parameters import Parameters, Values
from service.rendering import AS_BOARD, render_layout
from service.resources.generate import LAYOUT_HEADERS, layout_format
from service.resources.jobs import QUEUED
from service.resources.resource import Resource
from service.resources.results import Layout
from solver_core.errors import InvalidRequest
from solver_core.formats import READABLE_FORMATS, decode_code, first_click_in_name, read_layout
from solver_core.verification import VerifyRequest
from worker.reading import check_sides
from worker.tasks import VerifyTask

blueprint = Resource("boards", __name__, description="Share codes, and conversion between layout formats.")


class LayoutParameters(Parameters):
    code = Text("A share code, in place of `board`.")
    board = Grid("A layout: rows with `*` for a mine, a matrix with -1 for a mine, or any format's text.")
    input_format = Choice("The layout's format, if it is not to be detected.", READABLE_FORMATS)
    first_click = Coordinates("Where play begins. By default, what the layout or its file's name says.")


class ConvertParameters(LayoutParameters):
    format = layout_format()
    wait = Wait(default=10)


class CodeParameters(Parameters):
    format = layout_format()
    wait = Wait(default=10)


@blueprint.operation(
    "GET",
    "/v1/boards/<code>",
    takes=CodeParameters,
    headers=[PREFER, IF_NONE_MATCH],
    replies={
        200: reply("The board.", Layout, [TEXT, SVG, BINARY], [*LAYOUT_HEADERS, "ETag", "Cache-Control"]),
        202: QUEUED,
        304: NOT_MODIFIED,
    },
    problems=[404, 503],
)
def get_board(values: Values, code: str) -> Response:
    """Open a share code

    The code holds the whole board, so nothing is stored and nothing expires.
    """
    return immutable(convert_board(values | {"code": code}))


@blueprint.operation(
    "POST",
    "/v1/boards",
    takes=ConvertParameters,
    headers=[PREFER],
    replies={200: reply("The board.", Layout, [TEXT, SVG, BINARY], LAYOUT_HEADERS), 202: QUEUED},
    problems=[503],
)
def convert_board(values: Values) -> Response:
    """Convert a layout

    Takes a code too long for a URL, or a layout in any format, as `board` or as the whole body.
    Only the JSON form is checked for guesses, so only it can become a job.
    """
    request = verify_request(values)
    if (reply_format := values.get("format", "json")) != "json":
        return render_layout(request.layout, request.first_click, reply_format)
    return answer(VerifyTask(request), AS_BOARD, values.get("wait"))


def verify_request(values: Values) -> VerifyRequest:
    """From `LayoutParameters`, and `explain` if it is there."""
    if ("code" in values) == ("board" in values):
        raise InvalidRequest("Give one layout: as code, as board, or as the whole body.")
    board = values.get("board")
    if board is None:
        layout, first_click, _ = decode_code(values["code"])
    elif isinstance(board, Upload):
        layout, first_click, _ = read_layout(board.content, values.get("input_format"))
        first_click = first_click or first_click_in_name(board.file_name)
    else:
        layout, first_click, _ = read_layout(board, values.get("input_format"))
    check_sides(layout.width, layout.height, current_service().settings.max_side)
    return VerifyRequest(layout, values.get("first_click", first_click), values.get("explain", False))
