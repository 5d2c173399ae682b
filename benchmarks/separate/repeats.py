"""How many positions of a data set repeat, and how many are also in the data set of another seed.

`python -m benchmarks.repeats` draws 20,000 under each of two seeds, for every preset and every `keep`.
Any arguments are parameters of the batch, such as `version=1`, `preset=expert` or `keep=hard`.
"""

import sys
from itertools import product

from noguess.batches.labelled_positions import PositionsPlan
from noguess.schemas.parameters import Values
from noguess.settings import Settings
from solver_core.board import PRESETS
from solver_core.kernels.budget import Budget
from solver_core.play.sampling import Keep

COUNT = 20_000


def positions_of(parameters: Values, seed: str) -> list[bytes]:
    plan = PositionsPlan.read(PositionsPlan.parameters.load(parameters | {"seed": seed}), COUNT, Settings())
    return [plan.draw(index, Budget()).solution.position.cells for index in range(COUNT)]


def main(given: Values) -> None:
    print("| Preset | `keep` | Repeat | Recur |\n|---|---|---|---|")
    for preset, keep in product(PRESETS, Keep):
        parameters = {"preset": preset, "keep": keep}
        if parameters.items() <= (parameters | given).items():
            train, test = (positions_of(parameters | given, seed) for seed in ("train", "test"))
            known = set(train)
            repeat, recur = 1 - len(known) / COUNT, sum(position in known for position in test) / COUNT
            print(f"| {preset} | `{keep}` | {repeat:.2%} | {recur:.2%} |", flush=True)


if __name__ == "__main__":
    main(dict(argument.split("=", 1) for argument in sys.argv[1:]))
