"""`python -m benchmarks.separate.repeats` measures how often the positions of a data set repeat.

It draws 20,000 under each of two seeds, for every preset and every `keep`. It prints the share that repeat an
earlier one, and the share that the other seed drew too. Any arguments are parameters of the batch, such as
`min_opened=1`, `preset=expert` or `keep=hard`.
"""

import sys
from itertools import product
from typing import Any

import noguess
from benchmarks.page import table

COUNT = 20_000


def _row(parameters: dict[str, Any]) -> tuple[str, ...]:
    train, test = (
        [each.solution.position.cells for each in noguess.labelled_positions(COUNT, seed=seed, **parameters)]
        for seed in ("train", "test")
    )
    known = set(train)
    repeated, shared = 1 - len(known) / COUNT, sum(position in known for position in test) / COUNT
    return parameters["preset"], f"`{parameters['keep']}`", f"{repeated:.2%}", f"{shared:.2%}"


def main(given: dict[str, str]) -> None:
    presets = [given["preset"]] if "preset" in given else noguess.PRESETS
    keeps = [given["keep"]] if "keep" in given else ["any", "hard", "guess"]
    rows = [_row(given | {"preset": preset, "keep": keep}) for preset, keep in product(presets, keeps)]
    print(table(("Preset", "`keep`", "Repeated", "Shared"), rows))


if __name__ == "__main__":
    main(dict(argument.split("=", 1) for argument in sys.argv[1:]))
