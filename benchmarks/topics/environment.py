"""Steps a second of the Gymnasium environment beside POPGym's Minesweeper, and the example agent's score.

The actions are chosen in a first pass and then played again from the same seed, so only the environment is
timed. POPGym's first click may be a mine, as under the strategy `random`. It opens one cell a step and
observes one number, where ours spreads zeros and returns the whole board and an action mask.
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

from benchmarks.figures import Figure, Scale, rate, ratio
from benchmarks.page import CHECKOUT, Section, paragraph

PROGRAMS: list[str] = []

Env = gymnasium.Env[Any, Any]

STEPS = 5000
ROUNDS = 9
OURS = "noguess.environment:noguess/Minesweeper-v0"
POPGYM = "popgym:popgym-MineSweeperHard-v0"
SIDE, MINES = 8, 10
"""The size of POPGym's board."""


def measure(scale: Scale) -> Section:
    plays = [
        (gymnasium.make(OURS, width=SIDE, height=SIDE, mines=MINES, strategy=strategy), _our_actions)
        for strategy in ("random", "no_guess")
    ]
    at_random, no_guess, peer = _rates([*plays, (gymnasium.make(POPGYM), _popgym_actions)], scale)
    speed = f"""
        Random legal steps on {SIDE}x{SIDE}/{MINES}, resets included: {at_random} on random boards
        ({ratio(at_random, peer)} POPGym's {peer}), and {no_guess} on no-guess boards.
    """
    example = ["examples/agent.py", "--games", str(scale(500))]
    score = subprocess.check_output([sys.executable, *example], cwd=CHECKOUT, text=True)
    return Section(
        "## Environment", [paragraph(speed), f"```console\n$ python {' '.join(example)}\n{score}```"]
    )


def _our_actions(env: Any) -> Any:
    return np.flatnonzero(env.action_masks())


def _popgym_actions(env: Any) -> Any:
    viewed = 2
    return np.argwhere(env.hidden_grid != viewed)


def _rates(plays: list[tuple[Env, Callable[[Env], Any]]], scale: Scale) -> list[Figure]:
    """The environments take turns, and the best round of each counts."""
    scripts = [(env, _random_actions(env, legal_actions, scale(STEPS))) for env, legal_actions in plays]
    rounds = [[_steps_a_second(*script) for script in scripts] for _ in range(scale(ROUNDS))]
    return [rate(max(rates)) for rates in zip(*rounds, strict=True)]


def _random_actions(env: Env, legal_actions: Callable[[Env], Any], steps: int) -> list[Any]:
    chooser, actions = random.Random(0), []
    env.reset(seed=0)
    for _ in range(steps):
        legal = legal_actions(env.unwrapped)
        actions.append(legal[chooser.randrange(len(legal))])
        _, _, terminated, truncated, _ = env.step(actions[-1])
        if terminated or truncated:
            env.reset()
    return actions


def _steps_a_second(env: Env, actions: list[Any]) -> float:
    env.reset(seed=0)
    start = time.process_time()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return len(actions) / (time.process_time() - start)
