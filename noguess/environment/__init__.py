"""Minesweeper as a Gymnasium environment. Importing this module registers `noguess/Minesweeper-v0`.

    env = gymnasium.make("noguess.environment:noguess/Minesweeper-v0", preset="expert")

`import noguess` leaves it out, because it loads Gymnasium and NumPy. Two names are types:

    Observation: An `int8` array of the shape `(height, width)`.
    Info: The dictionary that `reset` and `step` return.
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "The environment needs Gymnasium: pip install 'noguess[gymnasium]'", name=error.name
    ) from error

from noguess.environment.minesweeper import ID, Info, MinesweeperEnv, Observation
from noguess.environment.vector import MinesweeperVectorEnv, copy_seeds

__all__ = ["Info", "MinesweeperEnv", "MinesweeperVectorEnv", "Observation", "copy_seeds"]

gymnasium.register(
    ID,
    entry_point="noguess.environment:MinesweeperEnv",
    vector_entry_point="noguess.environment:MinesweeperVectorEnv",
)
