"""Starts hosted games and makes their moves. The board is dealt inline or by a worker, and is never shown.

A deal that needs a worker is an ordinary job, whose result is the board. Its reply format names the game, and
`as_shown` replaces that result with the game. Meanwhile the moves wait in the game's record.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import NamedTuple

import orjson
from flask import Response, url_for

from noguess.games.deals import deal_for, take_deal
from noguess.games.documents import game_document
from noguess.games.hosted import HostedGame, StillDealing, Waiting
from noguess.games.move_log import MOST_BYTES_A_MOVE, unpack_moves
from noguess.problems import Document, Forbidden, NotFound
from service.api.answering import DEAL_FORMAT, FOR_PLAYER, answer_now, json_response, queue_task
from service.api.callers import current_caller, is_creator
from service.api.context import current_service
from solver_core.board import Cell
from solver_core.board.game import Action, GameMove
from solver_core.board.tilings import Graph
from worker.backend import Job
from worker.games import GameSnapshot
from worker.idempotency import IdempotencyKey
from worker.stores.interface import Status
from worker.threads import off_loop

_WITH_GEOMETRY = " with geometry"
"""Ends the reply format of a deal whose game is to be shown with its geometry."""


class _Deal(NamedTuple):
    first_click: Cell
    job: Job
    """For a deal that was made inline, it has a result and no id."""

    @property
    def is_pending(self) -> bool:
        return not self.job.status.ended

    @property
    def has_failed(self) -> bool:
        return self.job.status in (Status.FAILED, Status.CANCELLED)


class _NeedsDeal(Exception):
    def __init__(self, game: HostedGame, first_click: Cell) -> None:
        self.game, self.first_click = game, first_click


def _document(snapshot: GameSnapshot, geometry: bool) -> Document:
    """A graph or a geometry may take a tenth of a second to write, the first time."""
    if geometry or isinstance(snapshot.game.layout.topology.tiling, Graph):
        return off_loop(game_document, *snapshot, geometry)
    return game_document(*snapshot)


def game_response(snapshot: GameSnapshot, geometry: bool = False) -> Response:
    return json_response(_document(snapshot, geometry))


def created(snapshot: GameSnapshot, geometry: bool) -> Response:
    response = json_response(_document(snapshot, geometry), HTTPStatus.CREATED)
    response.headers["Location"] = url_for("games.get_game", id=snapshot.id)
    return response


def start_game(
    game: HostedGame, first_click: Cell | None, key: IdempotencyKey | None, wait: float, geometry: bool
) -> GameSnapshot | Job:
    """Gives a job if the deal has failed, or is still going on. So does `make_moves`."""
    game_id = secrets.token_hex(16)
    add = partial(current_service().backend.games.add, game_id, game, current_caller(), key)
    if first_click is None:
        return add(lambda game, now: False)
    deal = _deal(game_id, game, first_click, wait, geometry)
    if deal.has_failed:
        return deal.job
    snapshot = add(partial(_play, [GameMove(Action.OPEN, first_click)], None, deal))
    # Another request with the same key may have come first, and this deal is then for no game.
    return deal.job if snapshot.id == game_id and snapshot.game.waiting and deal.is_pending else snapshot


def make_moves(
    game_id: str, moves: Sequence[GameMove], after: int | None, wait: float, geometry: bool = False
) -> GameSnapshot | Job:
    games, deal = current_service().backend.games, None
    while deal is None or not deal.has_failed:
        try:
            snapshot = games.change(
                game_id, partial(_play, moves, after, deal), MOST_BYTES_A_MOVE * len(moves)
            )
        except _NeedsDeal as need:
            deal = _deal(game_id, need.game, need.first_click, wait, geometry)
        except StillDealing:
            if current_game(game_id).game.waiting:
                raise
        else:
            return deal.job if deal and deal.is_pending and snapshot.game.waiting else snapshot
    return deal.job


def current_game(game_id: str) -> GameSnapshot:
    """If moves were waiting for a job that has ended since, they are made now, or dropped if it failed."""
    backend = current_service().backend
    snapshot = backend.games.read(game_id)
    if waiting := snapshot.game.waiting:
        job = None
        with suppress(NotFound):
            job = backend.job(waiting.job_id)
        if job is None or job.status.ended:
            return backend.games.change(game_id, partial(_end_wait, waiting, job))
    return snapshot


def free_game(game_id: str) -> GameSnapshot:
    """It is resigned first, and its deal is stopped."""
    backend = current_service().backend
    game = backend.games.read(game_id).game
    if not is_creator(game.creator):
        raise Forbidden("Only the caller that created a game may free it.")
    snapshot = backend.games.change(game_id, HostedGame.resign)
    backend.games.free(game_id)
    if game.waiting:
        with suppress(NotFound):
            backend.cancel_job(game.waiting.job_id, free=True)
    return snapshot._replace(expires_at=snapshot.now)


def as_shown(job: Job) -> Job:
    """Replaces the result of a deal, which shows the mines, with its game. Every job must pass through it."""
    if job.result is None or not job.reply_format.startswith(DEAL_FORMAT):
        return job
    game_id, geometry, _ = job.reply_format.removeprefix(DEAL_FORMAT).partition(_WITH_GEOMETRY)
    document = _document(current_game(game_id), bool(geometry))
    return job._replace(result=orjson.dumps(document), reply_format="json")


def is_for_player(job: Job) -> bool:
    return job.reply_format == FOR_PLAYER or job.reply_format.startswith(DEAL_FORMAT)


def _deal(game_id: str, game: HostedGame, first_click: Cell, wait: float, geometry: bool) -> _Deal:
    is_graph = isinstance(game.layout.topology.tiling, Graph)
    task = off_loop(deal_for, game, first_click) if is_graph else deal_for(game, first_click)
    if found := answer_now(task):
        return _Deal(first_click, Job("", task.kind, Status.SUCCEEDED, "json", found.document))
    return _Deal(first_click, queue_task(task, DEAL_FORMAT + game_id + _WITH_GEOMETRY * geometry, wait))


def _play(
    moves: Sequence[GameMove], after: int | None, deal: _Deal | None, game: HostedGame, now: float
) -> bool:
    if game.has_made(moves, after):
        return False
    if first_click := game.first_click_in(moves):
        if deal is None or deal.first_click != first_click:
            raise _NeedsDeal(game, first_click)
        if deal.job.result is None:
            game.waiting = Waiting(deal.job.id, game.log_of(moves))
            return True
        take_deal(game, deal.job.kind, deal.job.result)
    game.play(moves, now)
    return True


def _end_wait(waiting: Waiting, job: Job | None, game: HostedGame, now: float) -> bool:
    if game.waiting != waiting:
        return False
    game.waiting = None
    if job and job.result is not None:
        take_deal(game, job.kind, job.result)
        game.play(list(unpack_moves(waiting.log, game.layout)), now)
    return True
