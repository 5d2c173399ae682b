"""Where a hosted game's board comes from: a request to generate it, or a share code.

Either way a task gives the board's document, so the deal can run inline or on a worker. A game's `origin` is
that task until the deal, and the document afterwards. Both are compressed JSON.
"""

import zlib
from dataclasses import replace

import orjson

from noguess.games.hosted import HostedGame
from noguess.operations.generate import GenerateTask
from noguess.operations.verify import AS_BOARD, VerifyTask
from noguess.problems import Document
from noguess.schemas import layouts
from noguess.schemas.parameters import Values
from noguess.settings import Settings
from solver_core.board import Cell, Layout
from solver_core.board.codes import decode_code, encode_code
from solver_core.board.game import Game
from solver_core.errors import InvalidRequest

Deal = GenerateTask | VerifyTask

_FROM_THE_LAYOUT = dict.fromkeys(["mine_cells", "grid", "code"])
"""Fields that follow from the layout. They are stored as null, which keeps the order of the fields."""


def new_game(values: Values, settings: Settings) -> tuple[HostedGame, Cell | None]:
    """`values` describe the board alone. Also gives the first click, unless the player is to choose it."""
    task: Deal
    if "code" in values:
        if others := values.keys() - {"code", "first_click"}:
            raise InvalidRequest(f"A code is a whole board, so leave out {', '.join(sorted(others))}.")
        task = VerifyTask.read(values, settings, settings.job_budget())
        layout, first_click = task.request.layout, task.request.first_click
        width, height, mines, voids = layout.width, layout.height, layout.mines, layout.voids
    else:
        task = GenerateTask.read(values, settings, settings.job_budget())
        request, first_click = task.request, values.get("first_click")
        width, height, mines, voids = request.width, request.height, request.mines, request.voids
    blank = Layout(width, height, bytes(width * height), voids)
    origin = zlib.compress(orjson.dumps([task.kind, task.is_worth_caching, task.payload().decode()]))
    return HostedGame(layout=blank, position=Game(blank).position, mines=mines, origin=origin), first_click


def deal_for(game: HostedGame, first_click: Cell) -> Deal:
    kind, is_worth_caching, payload = orjson.loads(zlib.decompress(game.origin))
    if kind == VerifyTask.kind:
        return VerifyTask(replace(VerifyTask.from_payload(payload).request, first_click=first_click))
    request = replace(GenerateTask.from_payload(payload).request, first_click=first_click)
    return GenerateTask(request, seed_drawn=not is_worth_caching)


def take_deal(game: HostedGame, kind: str, document: bytes) -> None:
    """Puts the mines in place, from the result of the game's deal."""
    board = orjson.loads(VerifyTask.json_form(document, AS_BOARD) if kind == VerifyTask.kind else document)
    game.layout, game.is_dealt = decode_code(board["code"]).layout, True
    game.origin = zlib.compress(orjson.dumps(board | _FROM_THE_LAYOUT))


def board_of(game: HostedGame) -> Document:
    board: Document = orjson.loads(zlib.decompress(game.origin))
    code = encode_code(game.layout, tuple(board["first_click"]))
    return board | layouts.cell_fields(game.layout) | {"code": code}
