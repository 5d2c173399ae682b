"""`noguess worker`, but it halts in mid-chunk so that a fault can strike there.

At one item it creates the file given as its argument, and goes on when that file is removed.
"""

import sys
import time
from pathlib import Path

from solver_core import generation
from solver_core.generation import generate

GATED_INDEX = 100


def gated_generate(request, budget):
    if request.seed.endswith(f"/{GATED_INDEX}"):
        gate = Path(sys.argv[1])
        gate.touch()
        while gate.exists():
            budget.spend(0)  # Polls the cancel flag, as a kernel does.
            time.sleep(0.01)
    return generate(request, budget)


if __name__ == "__main__":
    generation.generate = gated_generate  # Before any module that uses it is imported.
    from service.cli import main
    from worker import runner

    # Otherwise it would take an extra lease once it has halted for a while.
    runner._LOSSES_TO_RUN_ALONE = 0
    main(["worker"])
