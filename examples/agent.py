"""Scores a simple agent against the adviser on the same boards: `python examples/agent.py --games 500`.

It needs `pip install 'noguess[gymnasium]'`. Put your own agent in the place of `one_clue_agent`.
"""

from collections.abc import Callable
from math import sqrt
from typing import Any

import click
import gymnasium
import numpy as np

import noguess
from noguess.environment import Info, Observation

Agent = Callable[[Observation, Info, np.random.Generator], int]


def one_clue_agent(observation: Observation, info: Info, rng: np.random.Generator) -> int:
    """Looks at one number at a time. If that shows no safe cell, it opens any that may be safe."""
    height, width = observation.shape
    position = noguess.Position(width, height, observation.tobytes())
    clues = [
        (position[x, y], {cell for cell in position.neighbours((x, y)) if position[cell] == noguess.HIDDEN})
        for y, x in np.argwhere((observation > 0) & (observation < noguess.HIDDEN)).tolist()
    ]
    mines = {cell for number, hidden in clues if len(hidden) == number for cell in hidden}
    for number, hidden in clues:
        if len(hidden & mines) == number < len(hidden):
            return position.index(min(hidden - mines))
    known_mines = [position.index(cell) for cell in mines]
    return int(rng.choice(np.setdiff1d(np.flatnonzero(info["action_mask"]), known_mines)))


def adviser(observation: Observation, info: Info, rng: np.random.Generator) -> int:
    return int(info["best_action"])


def advised_first_click(**parameters: Any) -> tuple[int, int]:
    observation, info = gymnasium.make("noguess/Minesweeper-v0", advice=True, **parameters).reset()
    y, x = divmod(info["best_action"], observation.shape[1])
    return x, y


def wins_of(agent: Agent, games: int, seed: int, **parameters: Any) -> list[bool]:
    env = gymnasium.make("noguess/Minesweeper-v0", **parameters)
    wins = []
    for game in range(games):
        observation, info = env.reset(seed=None if game else seed)
        terminated = truncated = False
        while not (terminated or truncated):
            observation, _, terminated, truncated, info = env.step(agent(observation, info, env.np_random))
        wins.append(info["is_success"])
    return wins


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% confidence interval of a win rate."""
    z = 1.96
    centre, reach = wins + z**2 / 2, z * sqrt(wins * (games - wins) / games + z**2 / 4)
    return max(centre - reach, 0) / (games + z**2), (centre + reach) / (games + z**2)


def score(wins: list[bool]) -> str:
    low, high = wilson_interval(sum(wins), len(wins))
    return f"{sum(wins)} of {len(wins)}, {sum(wins) / len(wins):.1%} (95% interval {low:.1%} to {high:.1%})"


@click.command(context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(1), default=500)
@click.option("--preset", type=click.Choice(list(noguess.PRESETS)), default="beginner")
@click.option("--strategy", type=click.Choice([str(name) for name in noguess.Strategy]), default="opening")
@click.option("--seed", type=click.IntRange(0), default=0)
def main(games: int, preset: str, strategy: str, seed: int) -> None:
    """Plays the same boards with a simple agent and with the adviser."""
    # A board depends on its first click as well as its seed, so the two must share that too.
    boards: dict[str, Any] = {"preset": preset, "strategy": strategy}
    boards["first_click"] = advised_first_click(**boards)
    agent_wins = wins_of(one_clue_agent, games, seed, **boards)
    adviser_wins = wins_of(adviser, games, seed, advice=True, **boards)
    click.echo(f"The agent won {score(agent_wins)}.")
    click.echo(f"The adviser won {score(adviser_wins)}.")
    # Only these boards tell the two apart. An interval that leaves out 50% shows a real difference.
    if split := [won for won, other in zip(adviser_wins, agent_wins, strict=True) if won != other]:
        click.echo(f"Where only one of them won, it was the adviser in {score(split)}.")


if __name__ == "__main__":
    main()
