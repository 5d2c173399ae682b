"""Minesweeper as a Gymnasium environment. Importing this module registers `noguess/Minesweeper-v0`.

    env = gymnasium.make("noguess.environment:noguess/Minesweeper-v0", preset="expert")

`import noguess` leaves it out, because it loads Gymnasium and NumPy.
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "The environment needs Gymnasium: pip install 'noguess[gymnasium]'", name=error.name
    ) from error

from noguess.environment.minesweeper import Info, MinesweeperEnv, Observation

__all__ = ["Info", "MinesweeperEnv", "Observation"]

gymnasium.register("noguess/Minesweeper-v0", entry_point="noguess.environment:MinesweeperEnv")
