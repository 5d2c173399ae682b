import re

from solver_core.kernels import cells
from tests.checkout import CHECKOUT


def test_the_kernels_are_compiled_with_the_values_that_python_has():
    declared = re.findall(r"(\w+) = (\d+)", (CHECKOUT / "solver_core/kernels/cells.pxd").read_text())
    assert {name: int(value) for name, value in declared} == {
        name: getattr(cells, name) for name in ("HIDDEN", "FLAG", "VOID", "MINE", "CLUE_9")
    }
