"""The parameters and the replies of the routes under `/v1/games`."""

from marshmallow.fields import Float, Integer, List, Raw, String

from noguess.games.deals import board_of
from noguess.games.hosted import GameStatus, HostedGame
from noguess.operations.generate import BoardParameters
from noguess.problems import Document
from noguess.schemas.moves import Moves
from noguess.schemas.parameters import (
    Coordinates,
    Grid,
    Parameters,
    Switch,
    Text,
    Wait,
    Whole,
    about,
    field_for,
)
from noguess.schemas.replies import Reply, any_of, cell_list, one_of, timestamp
from noguess.schemas.topologies import TopologyReply, topology_fields, topology_parameters
from solver_core.play.review import ReviewRequest
from solver_core.solving.hints import HintRequest


class GameParameters(BoardParameters):
    first_click = Coordinates(**about("The game starts with this cell open. Without it, the player chooses."))
    code = Text(**about("A share code, in place of a deal."))
    board = Grid("A layout as for `/v1/verify`, in place of a deal. One that gives a warning is refused.")
    hints = Whole(0, **about("How many hints are allowed. By default, any number."))
    reveal = Switch(**about("Whether the board and the review are given out at the end.", default=True))
    wait = Wait()


class GameViewParameters(Parameters):
    geometry = topology_parameters()[-1]


class MovesParameters(Parameters):
    moves = Moves("They are made in order, up to any that ends the game.", timed=False)
    after = Whole(0, **about("The `move_count` that you know of. It makes a repeat harmless."))
    wait = Wait()


class GameHintParameters(Parameters):
    level = field_for(HintRequest, "level")
    near = field_for(HintRequest, "near")
    after = Whole(0, **about("The `move_count` that you know of. A repeat is then not counted again."))
    wait = Wait()


class GameReviewParameters(Parameters):
    explain = field_for(ReviewRequest, "explain")
    wait = Wait()


class GameDeleteParameters(Parameters):
    free = Switch(**about("Also forget it now. Only the caller that created it may.", default=False))


class GameCountReply(Reply):
    unfinished = Integer(**about("The caller's games that have not ended."))
    room_held = Integer(**about("Bytes that all its games hold in the store, ended or not."))


class GameReply(TopologyReply):
    optional = ("board",)
    id = String(**about("Random. Whoever has it may play the game, with no API key."))
    status = one_of(GameStatus)
    width = Integer()
    height = Integer()
    mines = Integer()
    mines_left = Integer(**about("The game's counter: the total less the flags."))
    position = List(
        String(), **about("What the player sees: clues (10 is `a`), `?`, `F`, and `~` for a void.")
    )
    hit_mines = cell_list(**about("The mines that the losing move opened. They are hidden in `position`."))
    move_count = Integer(**about("Includes a first click that came with the game."))
    hints_used = Integer()
    seconds = Float(**about("Since the first cell was opened, by the server's clock. It stops at the end."))
    expires_at = String(**about("When it will be forgotten unless it is played (RFC 3339)."))
    board = Raw(**about("Once it has ended, unless `reveal` is false.", **any_of("Board", "Layout")))


def game_document(
    game_id: str, game: HostedGame, now: float, expires_at: float, geometry: bool = False
) -> Document:
    document: Document = {
        "id": game_id,
        "status": game.status,
        "width": game.position.width,
        "height": game.position.height,
        "mines": game.mines,
        **topology_fields(game.layout.topology, geometry),
        "mines_left": game.mines_left,
        "position": game.position.rows,
        "hit_mines": game.hit_mines,
        "move_count": game.move_count,
        "hints_used": game.hints_used,
        "seconds": game.seconds(now),
        "expires_at": timestamp(expires_at),
    }
    if game.status.ended and game.reveal and game.is_dealt:
        document["board"] = board_of(game)
    return document
