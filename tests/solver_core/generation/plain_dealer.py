"""docs/specification.md in plain Python. It shares no code with the project."""

import hashlib
import random
from functools import lru_cache
from itertools import count

from tests.reference.graphs import Board
from tests.reference.grid import SQUARE

MASK = 2**64 - 1
MULTIPLIER = 6364136223846793005


def splitmix(start, index):
    word = (start + (index + 1) * 0x9E3779B97F4A7C15) & MASK
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & MASK
    word = (word ^ word >> 27) * 0x94D049BB133111EB & MASK
    return word ^ word >> 31


def pcg(state, increment):
    while True:
        word, turn = (state >> 18 ^ state) >> 27 & 0xFFFFFFFF, state >> 59
        yield (word << 32 | word) >> turn & 0xFFFFFFFF
        state = (state * MULTIPLIER + increment) & MASK


def mt19937(state_words):
    """Python's own Mersenne Twister."""
    twister = random.Random()
    twister.setstate((3, (*state_words, 624), None))
    return (twister.getrandbits(32) for _ in count())


def xorshift128plus(older, newer):
    while True:
        yield (older + newer & MASK) >> 32
        mixed = older ^ older << 23 & MASK
        older, newer = newer, mixed ^ newer ^ mixed >> 18 ^ newer >> 5


def lcg(state):
    while True:
        state = (state * MULTIPLIER + 1442695040888963407) & MASK
        yield state >> 32


def open_stream(rng, seed, candidate):
    key = int(hashlib.sha256(seed.encode()).hexdigest()[:16], 16)
    start = splitmix(key, candidate)
    first, second = splitmix(start, 0), splitmix(start, 1)
    if rng == "mt19937":
        return mt19937([half for index in range(312) for half in divmod(splitmix(start, index), 2**32)])
    return {
        "pcg": pcg(first, second | 1),
        "xorshift128plus": xorshift128plus(first, second),
        "lcg": lcg(first),
    }[rng]


def below(stream, bound):
    return next(word * bound >> 32 for word in stream if word * bound % 2**32 >= 2**32 % bound)


def deal(stream, board, mines, first_click, strategy):
    """The set of mine cells."""
    opening = {first_click, *board.around(first_click)}
    kept_clear = {"no_guess": opening, "opening": opening, "safe": {first_click}}.get(strategy, ())
    cells = [cell for cell in board.cells if cell not in kept_clear]
    for place in range(mines):
        chosen = place + below(stream, len(cells) - place)
        cells[place], cells[chosen] = cells[chosen], cells[place]
    layout = set(cells[:mines])
    if strategy == "relocate" and first_click in layout:
        layout ^= {first_click, next(cell for cell in board.cells if cell not in layout)}
    return layout


def marked(mask, symbol):
    return frozenset((x, y) for y, row in enumerate(mask or []) for x, at in enumerate(row) if at == symbol)


def board_of(request, tiling=SQUARE):
    return Board(request.width, request.height, marked(request.mask, "."), tiling)


@lru_cache(maxsize=1)
def parts_of(board):
    left, parts = set(board.cells), []
    while left:
        part = [left.pop()]
        for cell in part:
            part += board.around(cell) & left
            left -= board.around(cell)
        parts.append(frozenset(part))
    return parts


def default_click(board):
    """Of any board but a rectangle of squares."""
    centre_x, centre_y = board.width // 2, board.height // 2
    *_, y, x = min(
        (-len(part), -len(board.around((x, y))), (x - centre_x) ** 2 + (y - centre_y) ** 2, y, x)
        for part in parts_of(board)
        for x, y in part
    )
    return x, y


def must_be_fair(request):
    limits = ("min_logic", "max_logic", "difficulty", "min_rating", "max_rating", "pattern")
    limits += ("min_stalls", "max_stalls", "hardest")
    return request.strategy == "no_guess" or any(getattr(request, name) is not None for name in limits)


def cut_off_ways(request, tiling=SQUARE):
    """The cut-off cells, and the sets of them that may be mines, in the order of their turns."""
    board = board_of(request, tiling)
    if not must_be_fair(request) or len(parts := parts_of(board)) < 2:
        return frozenset(), [frozenset()]
    main_part = next(part for part in parts if request.first_click in part)
    cut_off = frozenset(board.cells) - main_part
    opening = 1 + len(board.around(request.first_click))
    clear = {"no_guess": opening, "opening": opening, "random": 0}.get(request.strategy, 1)
    may_be_empty = (
        request.mines <= len(main_part) - clear
        and request.max_logic in (None, "mine_count")
        and (request.max_3bv is None or request.max_3bv >= len(parts))
    )
    return cut_off, [frozenset()] * may_be_empty + [cut_off] * (request.mines >= len(cut_off))


def candidate(request, number, tiling=SQUARE):
    board, (cut_off, ways) = board_of(request, tiling), cut_off_ways(request, tiling)
    filled, main_part = ways[number // 2000 % len(ways)], board._replace(voids=board.voids | cut_off)
    stream = open_stream(request.rng, request.seed, number)
    return (
        deal(stream, main_part, request.mines - len(filled), request.first_click, request.strategy) | filled
    )


def candidates(request):
    return (candidate(request, number) for number in count())
