"""docs/specification.md in plain Python. It shares no code with the project."""

import hashlib
import random
from itertools import count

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


def deal(stream, width, height, mines, first_click, strategy, left_out=frozenset()):
    """The set of mine cells."""
    reach = {"no_guess": 1, "opening": 1, "safe": 0}.get(strategy, -1)
    board = [(x, y) for y in range(height) for x in range(width) if (x, y) not in left_out]
    cells = [(x, y) for x, y in board if max(abs(x - first_click[0]), abs(y - first_click[1])) > reach]
    for place in range(mines):
        chosen = place + below(stream, len(cells) - place)
        cells[place], cells[chosen] = cells[chosen], cells[place]
    layout = set(cells[:mines])
    if strategy == "relocate" and first_click in layout:
        layout ^= {first_click, next(cell for cell in board if cell not in layout)}
    return layout


def marked(mask, symbol):
    return frozenset((x, y) for y, row in enumerate(mask or []) for x, at in enumerate(row) if at == symbol)


def block(cell, cells):
    return {(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} & cells


def parts_of(mask):
    left, parts = set(marked(mask, "#")), []
    while left:
        part = [left.pop()]
        for cell in part:
            part += block(cell, left)
            left -= block(cell, left)
        parts.append(frozenset(part))
    return parts


def default_click(mask):
    centre_x, centre_y = len(mask[0]) // 2, len(mask) // 2
    *_, y, x = min(
        (-len(part), -len(block((x, y), part)), (x - centre_x) ** 2 + (y - centre_y) ** 2, y, x)
        for part in parts_of(mask)
        for x, y in part
    )
    return x, y


def offshore_ways(request):
    """The cells offshore, and the sets of them that may be mines, in the order of their turns."""
    parts = parts_of(request.mask)
    limits = ("min_logic", "max_logic", "difficulty", "min_rating", "max_rating", "pattern")
    fair = request.strategy == "no_guess" or any(getattr(request, name) is not None for name in limits)
    if len(parts) < 2 or not fair:
        return frozenset(), [frozenset()]
    mainland = next(part for part in parts if request.first_click in part)
    offshore = marked(request.mask, "#") - mainland
    around = len(block(request.first_click, mainland))
    clear = {"no_guess": around, "opening": around, "random": 0}.get(request.strategy, 1)
    may_be_empty = (
        request.mines <= len(mainland) - clear
        and request.max_logic in (None, "mine_count")
        and (request.max_3bv is None or request.max_3bv >= len(parts))
    )
    return offshore, [frozenset()] * may_be_empty + [offshore] * (request.mines >= len(offshore))


def candidate(request, number):
    offshore, ways = offshore_ways(request)
    filled = ways[number // 2000 % len(ways)]
    board = request.width, request.height, request.mines - len(filled), request.first_click, request.strategy
    stream = open_stream(request.rng, request.seed, number)
    return deal(stream, *board, marked(request.mask, ".") | offshore) | filled


def candidates(request):
    return (candidate(request, number) for number in count())
