"""A hosted game as it is stored. Every release must open version 1; a new form takes a new number.

    a line of JSON, which is a list of the version and the small fields
    a bit a cell for those that are open, and a bit a cell for the flags
    the origin, the log of moves, and the log of those that wait for the deal

The position could be replayed from the log, but then each move would cost as much as all those before it.
"""

import orjson

from noguess.games.hosted import GameStatus, HostedGame, Waiting
from noguess.problems import Unavailable
from solver_core.board import FLAG, HIDDEN, Layout, Position
from solver_core.board.codes import decode_code, encode_code
from solver_core.kernels.packed_cells import pack_cells, unpack_cells

GAME_VERSION = 1

_PLAIN_FIELDS = (
    *("mines", "is_dealt", "move_count", "started_at", "hundredths"),
    *("hints", "hints_used", "last_hint", "reveal", "creator", "fingerprint"),
)
_IS_SHOWN = bytes(value not in (HIDDEN, FLAG) for value in range(256))
_IS_FLAG = bytes(value == FLAG for value in range(256))


def pack_game(game: HostedGame) -> bytes:
    job_id, waiting_log = game.waiting or ("", b"")
    head = [GAME_VERSION, game.status, encode_code(game.layout, None), game.hit_mines, job_id]
    head += [len(game.origin), len(game.log), *[getattr(game, name) for name in _PLAIN_FIELDS]]
    shown, flags = (pack_cells(game.position.cells.translate(table)) for table in (_IS_SHOWN, _IS_FLAG))
    return b"".join((orjson.dumps(head), b"\n", shown, flags, game.origin, game.log, waiting_log))


def unpack_game(record: bytes) -> HostedGame:
    line, _, data = record.partition(b"\n")
    version, *head = orjson.loads(line)
    if version > GAME_VERSION:
        raise Unavailable("This game was stored by a later release of noguess. Upgrade this process.")
    status, code, hit_mines, job_id, origin_size, log_size, *plain = head
    layout = decode_code(code).layout
    origin_start = 2 * ((len(layout.cells) + 7) // 8)
    log_start = origin_start + origin_size
    log_end = log_start + log_size
    return HostedGame(
        layout=layout,
        position=_position(layout, data[: origin_start // 2], data[origin_start // 2 : origin_start]),
        status=GameStatus(status),
        hit_mines=[(x, y) for x, y in hit_mines],
        origin=data[origin_start:log_start],
        log=data[log_start:log_end],
        waiting=Waiting(job_id, data[log_end:]) if job_id else None,
        **dict(zip(_PLAIN_FIELDS, plain, strict=True)),
    )


def _position(layout: Layout, shown_bits: bytes, flag_bits: bytes) -> Position:
    """Each grid is one long number with a byte a cell, so that no loop runs in Python."""
    size = len(layout.cells)
    shown, flags = (int.from_bytes(unpack_cells(bits, size)) for bits in (shown_bits, flag_bits))
    covered = int.from_bytes(b"\1" * size) - shown
    cells = (int.from_bytes(layout.numbers) & 0xFF * shown) + HIDDEN * covered + (FLAG - HIDDEN) * flags
    return Position(layout.width, layout.height, cells.to_bytes(size))
