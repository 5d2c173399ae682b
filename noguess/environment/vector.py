"""Copies of the environment that step together, each on boards of its own."""

from functools import partial
from typing import Any

import gymnasium
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from noguess.environment.minesweeper import ID, ResetOptions
from solver_core.seeds import seed_key


def copy_seeds(seed: str | int, num_envs: int) -> list[int]:
    """Returns a seed for each copy of a vector environment, to give to its `reset`.

    Gymnasium itself would give them `seed`, `seed + 1` and on, so that neighbouring seeds shared boards.

    Args:
        seed: Any text or integer. Copy `i` gets the key of the seed `f"{seed}/{i}"`.
        num_envs: The number of copies.
    """
    text = ResetOptions().load({"seed": seed})["seed"]
    return [seed_key(f"{text}/{copy}") for copy in range(num_envs)]


class MinesweeperVectorEnv(SyncVectorEnv):
    """What `gymnasium.make_vec` gives. A seed, here or in `reset`, is spread by `copy_seeds`.

    Args:
        num_envs: The number of copies.
        seed: Any text or integer. Without one, each copy draws its own.
        autoreset_mode: As for `SyncVectorEnv`.
        parameters: Those of `gymnasium.make`, for every copy.
    """

    def __init__(
        self,
        num_envs: int,
        *,
        seed: str | int | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        **parameters: Any,
    ) -> None:
        seeds = [None] * num_envs if seed is None else copy_seeds(seed, num_envs)
        makers = [partial(gymnasium.make, ID, seed=each, **parameters) for each in seeds]
        super().__init__(makers, autoreset_mode=autoreset_mode)

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Begins an episode in every copy. A list of seeds goes to the copies as it is."""
        if isinstance(seed, int | str):
            seed = copy_seeds(seed, self.num_envs)
        return super().reset(seed=seed, options=options)
