import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from solver_core.errors import Cancelled, TooHard
from solver_core.isolation import isolated
from solver_core.kernels.budget import Budget
from tests.checkout import CHECKOUT
from tests.servers import is_alive, wait_until
from tests.solver_core import unruly

pytestmark = pytest.mark.slow

misbehave = isolated(unruly.misbehave)


def process_named_in(file):
    return psutil.Process(int(wait_until(lambda: file.exists() and file.read_text())))


def test_results_errors_and_work_come_back_from_one_process():
    budget = Budget(100)
    pid, echoed = misbehave("echo", {"cells": (1, 2)}, budget)
    assert (pid != os.getpid(), echoed, budget.spent) == (True, {"cells": (1, 2)}, 7)
    with pytest.raises(KeyError, match="in misbehave"):
        misbehave("fail")
    with pytest.raises(TooHard, match="more work"):
        misbehave("spend", 94, budget=budget)
    assert budget.spent == 101
    assert misbehave("echo")[0] == pid


@pytest.mark.parametrize(
    ("how", "limits", "cause"),
    [("spin", {"work": 1}, "more work"), ("grow", {"memory": 2**24}, "more memory"), ("crash", {}, "died")],
)
def test_a_process_that_passes_its_budget_is_ended_and_replaced(how, limits, cause):
    pid, _ = misbehave("echo")
    with pytest.raises(TooHard, match=cause):
        misbehave(how, 2**26, Budget(**limits))
    assert not psutil.pid_exists(pid)
    assert misbehave("echo", 5)[1] == 5


def test_a_cancel_ends_its_own_call_and_no_other(tmp_path):
    budget = Budget()
    with ThreadPoolExecutor(1) as pool:
        hanging = pool.submit(misbehave, "hang", tmp_path / "pid", budget)
        process = process_named_in(tmp_path / "pid")
        other, _ = misbehave("echo")
        budget.cancel()
    assert isinstance(hanging.exception(), Cancelled)
    assert not process.is_running()
    assert misbehave("echo")[0] == other


def test_a_process_that_was_killed_while_idle_costs_no_call():
    process = psutil.Process(misbehave("echo")[0])
    process.kill()
    wait_until(lambda: not is_alive(process) and process.num_threads() == 1)
    assert misbehave("echo", 5)[1] == 5


def test_the_process_ends_when_its_parent_is_killed(tmp_path):
    script = (
        "import sys; from solver_core.isolation import isolated; from tests.solver_core import unruly; "
        "isolated(unruly.misbehave)('hang', sys.argv[1])"
    )
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "pid"], cwd=CHECKOUT) as parent:
        try:
            process = process_named_in(tmp_path / "pid")
        finally:
            parent.kill()
    wait_until(lambda: not is_alive(process), seconds=20)
