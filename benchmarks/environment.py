"""Steps a second of the Gymnasium environment, beside POPGym's Minesweeper.

Each plays random legal actions on boards of the same size and mines, and resets when an episode ends. The
actions are chosen in a first pass and then played again from the same seed, so only the environment is timed.
POPGym's first click may be a mine, as under the strategy `random`. It opens one cell a step and observes one
number, where ours spreads zeros and returns the whole board and an action mask. Random play
loses within a few steps, so resets weigh heavily; the last row leaves them out.
"""

import random
import time
from collections.abc import Callable, Iterator
from typing import Any

import gymnasium
import numpy as np

from benchmarks.rows import Row

Env = gymnasium.Env[Any, Any]

STEPS = 5000
ROUNDS = 5
OURS = "noguess.environment:noguess/Minesweeper-v0"
POPGYM_LEVELS = {"Easy": (4, 2), "Medium": (6, 6), "Hard": (8, 10)}
"""The side and the mines of each."""


def our_actions(env: Any) -> Any:
    return np.flatnonzero(env.action_masks())


def popgym_actions(env: Any) -> Any:
    viewed = 2
    return np.argwhere(env.hidden_grid != viewed)


def random_play(env: Env, legal_actions: Callable[[Env], Any]) -> list[Any]:
    chooser, actions = random.Random(0), []
    env.reset(seed=0)
    for _ in range(STEPS):
        legal = legal_actions(env.unwrapped)
        actions.append(legal[chooser.randrange(len(legal))])
        _, _, terminated, truncated, _ = env.step(actions[-1])
        if terminated or truncated:
            env.reset()
    return actions


def steps_a_second(env: Env, actions: list[Any], with_resets: bool) -> float:
    env.reset(seed=0)
    start, in_resets = time.process_time(), 0.0
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            ended = time.process_time()
            env.reset()
            in_resets += time.process_time() - ended
    return len(actions) / (time.process_time() - start - (0 if with_resets else in_resets))


def compare(work: str, ours: Env, peer: Env, with_resets: bool = True) -> Row:
    """The two take turns, and the best round of each counts."""
    plays = (ours, random_play(ours, our_actions)), (peer, random_play(peer, popgym_actions))
    rounds = [[steps_a_second(*play, with_resets) for play in plays] for _ in range(ROUNDS)]
    rate, peer_rate = np.max(rounds, axis=0)
    return Row(work, f"{rate:,.0f} steps/s", f"POPGym {peer_rate:,.0f} steps/s", f"{rate / peer_rate:.1f}x")


def measure() -> Iterator[Row]:
    for level, (side, mines) in POPGYM_LEVELS.items():
        peer = gymnasium.make(f"popgym:popgym-MineSweeper{level}-v0")
        for strategy in ("random", "no_guess"):
            ours = gymnasium.make(OURS, width=side, height=side, mines=mines, strategy=strategy)
            work = f"Environment, {side}x{side}/{mines}, `{strategy}`"
            yield compare(f"{work}, unwrapped", ours.unwrapped, peer.unwrapped)
            yield compare(f"{work}, through `make`", ours, peer)
    # With a first click the board is dealt in the reset, as POPGym's is.
    ours = gymnasium.make(OURS, width=8, height=8, mines=10, first_click=(4, 4))
    peer = gymnasium.make("popgym:popgym-MineSweeperHard-v0")
    yield compare("Environment, 8x8/10, steps without resets", ours, peer, with_resets=False)
