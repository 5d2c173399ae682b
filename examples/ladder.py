"""A ladder of 200 levels. It prints one request a line, for `noguess batch --generate`:

    python examples/ladder.py alice > levels.ndjson

Whatever the seed, a level has as many stalls as the one before, or one more. Its hardest kind of stall, its
size and its mines never fall.
"""

import json
import sys
from typing import Any

LEVELS = 200
LEVELS_PER_STALL = 7
FIRST_LEVEL_WITH = {"pair": LEVELS_PER_STALL + 1, "short_chain": 61, "long_chain": 131}


def level(number: int, player: str) -> dict[str, Any]:
    """The parameters of `generate` for a level from 1 to 200. The last is as large as `evil`."""
    progress = (number - 1) / (LEVELS - 1)
    stalls = (number - 1) // LEVELS_PER_STALL
    request = {
        "seed": f"{player}/{number}",
        "width": round(8 + 22 * progress),
        "height": round(8 + 12 * progress),
        "mines": round(8 + 50 * progress + 72 * progress**2),
        "min_stalls": stalls,
        "max_stalls": stalls,
    }
    kinds = [kind for kind, first in FIRST_LEVEL_WITH.items() if number >= first]
    return request | {"hardest": kinds[-1]} if kinds else request


if __name__ == "__main__":
    player = sys.argv[1] if len(sys.argv) > 1 else "ladder"
    for number in range(1, LEVELS + 1):
        print(json.dumps({"id": number} | level(number, player)))
