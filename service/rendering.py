"""From a task's JSON document to the reply in the format asked for.

Only the document is cached and queued, so every format is drawn from it.
"""

from urllib.parse import quote

import orjson
from flask import Response

from solver_core.board import HIDDEN, Cell, Layout
from solver_core.formats import decode_code, draw_solution, file_name, read_position, write_layout
from solver_core.solution import Verdict
from worker.documents import layout_document

JSON = "application/json"

AS_BOARD = "board"
"""The reply format of `/v1/boards`, whose task is a verification."""


def json_response(document: object, status: int = 200) -> Response:
    return Response(orjson.dumps(document), status, content_type=JSON)


def json_form(document: bytes, reply_format: str) -> bytes:
    if reply_format != AS_BOARD:
        return document
    verified = orjson.loads(document)
    layout, first_click, _ = decode_code(verified["code"])
    return layout_document(layout, first_click, verified)


def render(kind: str, document: bytes, reply_format: str) -> Response:
    if reply_format in ("json", AS_BOARD):
        return Response(json_form(document, reply_format), content_type=JSON)
    return (_render_solution if kind == "solve" else _render_board)(document, reply_format)


def render_layout(layout: Layout, first_click: Cell | None, reply_format: str) -> Response:
    written = write_layout(layout, first_click, reply_format)
    response = Response(written.data, content_type=written.media_type)
    name = file_name(layout, first_click, written.extension)
    response.headers["Content-Disposition"] = f'inline; filename="{name}"'
    if first_click is not None:
        response.headers["X-First-Click"] = f"{first_click[0]},{first_click[1]}"
    return response


def _render_board(document: bytes, reply_format: str) -> Response:
    board = orjson.loads(document)
    layout, first_click, _ = decode_code(board["code"])
    response = render_layout(layout, first_click, reply_format)
    response.headers["X-Seed"] = quote(board["seed"], safe="")
    return response


def _render_solution(document: bytes, reply_format: str) -> Response:
    solution = orjson.loads(document)
    position = read_position(solution["position"]).position
    verdicts = bytearray(Verdict.OPENED if cell < HIDDEN else Verdict.UNDECIDED for cell in position.cells)
    for verdict, cells in ((Verdict.SAFE, solution["safe_cells"]), (Verdict.MINE, solution["mine_cells"])):
        for x, y in cells:
            verdicts[y * position.width + x] = verdict
    best_cell = solution["best_move"] and tuple(solution["best_move"]["cell"])
    steps = [step["text"] for step in solution.get("steps") or ()]
    written = draw_solution(
        position, bytes(verdicts), solution["probabilities"], best_cell, reply_format, steps
    )
    return Response(written.data, content_type=written.media_type)
