"""`/v1/games`."""

from contextlib import nullcontext
from http import HTTPStatus

from flask import Response

from noguess.games.deals import kind_of_deal, new_game
from noguess.games.documents import (
    GameCountReply,
    GameDeleteParameters,
    GameHintParameters,
    GameParameters,
    GameReply,
    GameReviewParameters,
    GameViewParameters,
    MovesParameters,
)
from noguess.games.hosted import HostedGame
from noguess.games.reviews import LONG_GAME_MOVES, review_of
from noguess.operations.hint import HintReply, HintTask
from noguess.operations.review import ReviewReply
from noguess.operations.verify import VerifyTask
from noguess.problems import Conflict, Forbidden, KeyReused
from noguess.schemas.parameters import Parameters, Values
from service.api.answering import FOR_PLAYER, answer, job_result, json_response, read_task, usual_wait
from service.api.bodies.parameters import has_short_body
from service.api.callers import creator_name, current_caller, has_full_key, idempotency_key, is_creator
from service.api.context import current_service
from service.api.describing import BY_ID, IDEMPOTENT, MAY_DEAL, MAY_QUEUE, SpecPart, gives, problems, reply
from service.api.playing import created, current_game, free_game, game_response, make_moves, start_game
from service.api.routing import Routes
from solver_core.board.game import Action, GameMove
from solver_core.solving.hints import HintLevel, HintRequest
from worker.backend import Job
from worker.idempotency import hashed_key
from worker.threads import off_loop

blueprint = Routes("games", "Games that the service holds, so that the player never sees the mines.")

_GAME = gives("The game.", GameReply)
_CREATED = SpecPart({201: reply("The game.", GameReply, headers=["Location"])})
_IN_A_GAME = (BY_ID, problems(409))


@blueprint.add("POST /v1/games", GameParameters, _CREATED, MAY_DEAL, IDEMPOTENT, problems(409))
def create_game(values: Values) -> Response:
    """Create a game

    It takes the parameters of `/v1/generate`, or a layout as `code` or `board`. With a first click the game
    starts open, and its clock runs. Without one, the first `open` deals the board. After a 202, the job's
    result is the game.
    """
    service, wait, key = current_service(), usual_wait(values), idempotency_key()
    geometry = values.get("geometry", False)
    terms = {name: values[name] for name in sorted(values) if name not in ("wait", "geometry")}
    board = {name: value for name, value in terms.items() if name not in ("hints", "reveal")}
    task = read_task(kind_of_deal(board), board)
    first_click = task.request.first_click if isinstance(task, VerifyTask) else board.get("first_click")
    game = new_game(task) if has_short_body() else off_loop(new_game, task)
    game.hints, game.reveal, game.creator = terms.get("hints"), terms.get("reveal", True), creator_name()
    game.fingerprint = hashed_key(repr(terms))[:8] if key else ""

    earlier = key and service.backend.games.find(key, current_caller())
    outcome = earlier or start_game(game, first_click, key, wait, geometry)
    if not isinstance(outcome, Job):
        if outcome.game.fingerprint != game.fingerprint:
            raise KeyReused
        if first_click and not (outcome.game.is_dealt or outcome.game.status.ended):
            outcome = make_moves(outcome.id, [GameMove(Action.OPEN, first_click)], 0, wait, geometry)
    return job_result(outcome) if isinstance(outcome, Job) else created(outcome, geometry)


@blueprint.add("GET /v1/games", Parameters, gives("The count.", GameCountReply), problems(503))
def count_games(values: Values) -> Response:
    """Count your games

    It gives no ids, because an id lets its holder play.
    """
    return json_response(current_service().backend.games.count(current_caller())._asdict())


@blueprint.add("GET /v1/games/<id>", GameViewParameters, _GAME, BY_ID, needs_key=False)
def get_game(values: Values, id: str) -> Response:
    """Get a game

    This route and those below need only the game's id, and no API key.
    """
    return game_response(current_game(id), values.get("geometry", False))


@blueprint.add("POST /v1/games/<id>/moves", MovesParameters, _GAME, MAY_DEAL, *_IN_A_GAME, needs_key=False)
def move_in_game(values: Values, id: str) -> Response:
    """Make moves

    With `after`, a repeat of a request gives the game and does nothing, and any other mismatch is a
    `conflict`. If the first `open` needs a worker for its deal, the job's result is the game.
    """
    outcome = make_moves(id, values["moves"], values.get("after"), usual_wait(values))
    return job_result(outcome) if isinstance(outcome, Job) else game_response(outcome)


@blueprint.add(
    "POST /v1/games/<id>/hint",
    GameHintParameters,
    gives("The hint.", HintReply),
    MAY_QUEUE,
    *_IN_A_GAME,
    needs_key=False,
)
def hint_in_game(values: Values, id: str) -> Response:
    """Get a hint in a game

    As `/v1/hint`, for the game's position. It is counted in `hints_used`.
    """
    level, near = HintLevel(values.get("level", HintLevel.STEP)), values.get("near")

    def count(game: HostedGame, now: float = 0) -> bool:
        return game.use_hint(f"{level} {near}", values.get("after"))

    game = current_game(id).game
    count(game)  # On a copy first, so that a refusal comes before the work, and a failure costs no hint.
    task = HintTask(HintRequest(game.position, mines=game.mines, level=level, near=near))
    response = answer(task, values | {"format": FOR_PLAYER})
    if response.status_code < HTTPStatus.BAD_REQUEST:
        current_service().backend.games.change(id, count)
    return response


@blueprint.add("DELETE /v1/games/<id>", GameDeleteParameters, _GAME, BY_ID, problems(403), needs_key=False)
def resign_game(values: Values, id: str) -> Response:
    """Resign a game

    A game that has ended stays as it is, unless it is freed.
    """
    if values.get("free"):
        return game_response(free_game(id))
    return game_response(current_service().backend.games.change(id, HostedGame.resign))


@blueprint.add(
    "GET /v1/games/<id>/review",
    GameReviewParameters,
    gives("The review.", ReviewReply),
    MAY_QUEUE,
    problems(403),
    *_IN_A_GAME,
    needs_key=False,
)
def review_game(values: Values, id: str) -> Response:
    """Review a game

    As `/v1/review`, once the game has ended. Under `reveal=false`, it needs a key of the game's creator.
    """
    game = current_game(id).game
    if not game.status.ended:
        raise Conflict("A review would give the mines away, so it must wait until the game has ended.")
    if not game.reveal and not (has_full_key() and is_creator(game.creator)):
        raise Forbidden("This game has reveal=false, so only an API key of its creator may review it.")
    if not game.is_dealt:
        raise Conflict("This game ended before any cell was opened, so there is nothing to review.")
    is_long = game.move_count >= LONG_GAME_MOVES
    with current_service().long_bodies.acquire(current_caller()) if is_long else nullcontext():
        task = off_loop(review_of, game, values.get("explain", False))
    return answer(task, values | {"format": FOR_PLAYER})
