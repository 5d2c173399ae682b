"""A budget can turn an answer into TooHard, but never into another answer."""

from functools import partial
from random import Random

import pytest

from solver_core.errors import InconsistentPosition, TooHard
from solver_core.formats import read_position
from solver_core.generation import GenerateRequest, generate
from solver_core.kernels.budget import Budget
from solver_core.play.simulation import SimulationRequest, play_games
from solver_core.play.verification import VerifyRequest, verify
from solver_core.solving.solution import SolveRequest
from solver_core.solving.solver import solve
from tests.grids import position_of
from tests.reference import makers

MEMORY_LADDER = [int(1024 * 1.3**rung) for rung in range(40)]  # from 1 KiB to 27 MiB
WORK_SHARES = (0, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1, 1.5)
WORK_JUST_ABOVE_ALLOWANCES = (7_000_000, 55_000_000, 65_000_000)


def answer_or_none(call, budget):
    try:
        return call(budget)
    except TooHard:
        return None


def check_every_budget(call):
    """Returns the answer, having seen each ladder give both that answer and TooHard, and nothing else."""
    ample = Budget()
    expected = call(ample)
    works = [*(int(ample.spent * share) for share in WORK_SHARES), *WORK_JUST_ABOVE_ALLOWANCES]
    for limit, ladder in (("work", works), ("memory", MEMORY_LADDER)):
        answered = 0
        for amount in ladder:
            answer = answer_or_none(call, Budget(**{limit: amount}))
            assert answer in (None, expected), f"{limit}={amount}"
            answered += answer is not None
        assert 0 < answered < len(ladder), limit
    return expected


@pytest.mark.slow
def test_every_kind_of_advice():
    rng, reasons = Random(1), set()
    for size in [(9, 9, 20)] * 2 + [(16, 16, 50)] * 12:
        rows, mines = makers.stuck_position(rng, *size)
        reasons.add(
            check_every_budget(partial(solve, SolveRequest(position_of(rows), mines))).best_move.reason
        )
    assert reasons >= {"endgame", "sealed_region", "lookahead"}


@pytest.mark.parametrize("seed", range(3))
def test_a_solution_with_its_steps_and_fractions(seed):
    rows, mines = makers.stuck_position(Random(seed), 9, 9, 20)
    request = SolveRequest(position_of(rows), mines, explain=True, exact=True)
    solution = check_every_budget(partial(solve, request))
    assert solution.steps
    assert solution.layouts > 1


@pytest.mark.parametrize(
    ("rows", "mines", "searched"),
    [("????/?21?/????", 3, True), (["?1" + "?" * 28] + ["?" * 30] * 2, 15, False)],
)
def test_candidates(rows, mines, searched):
    request = SolveRequest(position_of(rows), mines, candidates=[(0, 0), (3, 2)])
    candidates = check_every_budget(partial(solve, request)).candidates
    assert [candidate.win_probability is not None for candidate in candidates] == [searched] * 2


@pytest.mark.parametrize("known", [{"mines": 25}, {"density": 0.3}, {}])
@pytest.mark.parametrize("seed", [46, 53])  # with the total, the search for dead cells takes the most memory
def test_dead_cells(seed, known):
    rows, _ = makers.scattered_position(Random(seed), 9, 9, 25, share=0.35)
    request = SolveRequest(position_of(rows), advice=False, **known)
    assert check_every_budget(partial(solve, request)).dead_cells


def test_the_diagnosis_of_an_impossible_position():
    def diagnose(budget):
        with pytest.raises(InconsistentPosition) as caught:
            solve(SolveRequest(position_of("0?1?1?1?0"), 2), budget)
        return str(caught.value), caught.value.cells

    _, cells = check_every_budget(diagnose)
    assert len(cells) == 5


def test_the_reading_of_ambiguous_symbols():
    assert check_every_budget(partial(read_position, ".1x/.1x", None)).position.rows == ["01?", "01?"]


@pytest.mark.parametrize("first_click", [(4, 4), None])
@pytest.mark.parametrize("strategy", ["no_guess", "opening"])
def test_a_verification(strategy, first_click):
    layout = generate(GenerateRequest(12, 12, 32, "1", (4, 4), strategy)).layout
    request = VerifyRequest(layout, first_click, explain=first_click is not None)
    verification = check_every_budget(partial(verify, request))
    assert bool(verification.no_guess or verification.starts) == (strategy == "no_guess")


@pytest.mark.parametrize("method", ["uniform", "repair"])
def test_a_board(method):
    request = GenerateRequest(16, 16, 50, "1", (4, 4), method=method, min_logic="enumeration")
    assert check_every_budget(partial(generate, request)).no_guess


@pytest.mark.parametrize("policy", ["logic", "safest", "best"])
def test_the_tally_of_simulated_games(policy):
    request = SimulationRequest(9, 9, 18, "1", (0, 0), policy=policy)
    assert check_every_budget(partial(play_games, request, 0, 12)).games == 12
