"""examples/ladder.py keeps the promise that docs/boards.md makes of it."""

import runpy
from itertools import pairwise

import noguess
from tests.checkout import EXAMPLES

LEVEL = runpy.run_path(str(EXAMPLES / "ladder.py"))["level"]
LEVELS = [LEVEL(number, "test") for number in range(1, 201)]
KINDS = [None, "pair", "short_chain", "long_chain", "count"]


def test_no_level_asks_for_less_than_the_one_before():
    for level, after in pairwise(LEVELS):
        assert after["min_stalls"] == after["max_stalls"] in (level["max_stalls"], level["max_stalls"] + 1)
        assert KINDS.index(after.get("hardest")) >= KINDS.index(level.get("hardest"))
        assert all(after[name] >= level[name] for name in ("width", "height", "mines"))
    assert all(("hardest" in level) == (level["max_stalls"] > 0) for level in LEVELS)
    kinds = [level.get("hardest") for level in LEVELS]
    assert [kinds.index(kind) + 1 for kind in KINDS[:-1]] == [1, 8, 61, 131]


def test_the_boards_are_what_their_levels_ask_for():
    for level in [*LEVELS[::10], LEVELS[-1]]:
        stalls = noguess.generate(**level).stats.stalls
        met = [kind for kind in KINDS[1:] for _ in range(getattr(stalls, kind))]
        assert (len(met), [None, *met][-1]) == (level["max_stalls"], level.get("hardest"))
