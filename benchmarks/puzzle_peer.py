"""Installs and times minesweepervariants, the peer for puzzles. It needs a Python of its own."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import children_seconds
from benchmarks.page import CHECKOUT
from benchmarks.programs import MICROMAMBA

VARIANTS, VERSION = "minesweepervariants", "1.2.3"
SOLVER_VERSION = "9.15.6755"
"""Of OR-Tools, which it solves with."""

_PREFIX = CHECKOUT / "build" / f"{VARIANTS}-{VERSION}-{SOLVER_VERSION}"
_PYTHON = str(_PREFIX / "bin/python")


def install() -> None:
    """Does nothing if an earlier call finished."""
    if (finished := _PREFIX / "installed").exists():
        return
    channel = ["--override-channels", "--channel", "conda-forge"]
    create = [MICROMAMBA, "create", "--yes", "--quiet", "--prefix", str(_PREFIX), *channel]
    subprocess.run([*create, "python=3.13", "pip"], check=True, stdout=subprocess.DEVNULL)
    pip = [_PYTHON, "-I", "-m", "pip", "install", "--quiet", "--no-compile", "--root-user-action=ignore"]
    subprocess.run([*pip, f"{VARIANTS}=={VERSION}", f"ortools=={SOLVER_VERSION}"], check=True)
    start_up_seconds()  # This compiles just the modules that it imports, so that no timed run has to.
    finished.touch()


def arguments(side: int, mines: int) -> str:
    """Plain clues, with the total told, and no picture."""
    return f"-s {side} -t {mines} -c V -r -I"


def puzzle_seconds(side: int, mines: int) -> float:
    """The processor time of its command, start-up included."""
    command = [_PYTHON, "-I", "-m", VARIANTS, *arguments(side, mines).split()]
    with TemporaryDirectory() as folder:
        before = children_seconds()
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        if run.returncode or not any(Path(folder).rglob("*.txt")):
            raise RuntimeError(f"{VARIANTS} made no puzzle:\n{run.stdout}{run.stderr}")
        return children_seconds() - before


def start_up_seconds() -> float:
    """The smallest puzzle, since `--help` would not load its rules."""
    return puzzle_seconds(2, 1)
