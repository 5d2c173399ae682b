"""help() explains every public class and function, down to each field, member and argument."""

import dataclasses
import enum
import inspect

import pytest

import solver_core
from solver_core import board, formats, generation, logic, risk, simulation, solution

EXPORTED = [getattr(solver_core, name) for name in solver_core.__all__ if name not in ("PRESETS", "Cell")]
TYPES_OF_FIELDS = [
    board.Preset,
    *(formats.ReadLayout, formats.ReadPosition, formats.Written),
    *(generation.Method, generation.Rng, generation.Stats, generation.Strategy),
    *(logic.Logic, logic.Step, risk.Risk),
    *(simulation.Policy, simulation.SimulationRequest, simulation.SimulationResult),
    *(solution.Alternative, solution.Flags, solution.Move, solution.Reason, solution.Verdict),
]


def parts_of(public):
    if inspect.isfunction(public):
        return list(inspect.signature(public).parameters)
    if dataclasses.is_dataclass(public):
        return [field.name for field in dataclasses.fields(public)]
    if issubclass(public, enum.Enum):
        return list(public.__members__)
    return getattr(public, "_fields", [])


@pytest.mark.parametrize("public", EXPORTED + TYPES_OF_FIELDS, ids=lambda public: public.__name__)
def test_a_public_name_is_explained(public):
    assert public.__doc__.strip().endswith(".")
    assert [part for part in parts_of(public) if f" {part}: " not in public.__doc__] == []
    others = [name for name in vars(public) if not name.startswith("_") and name != "code"]
    methods = [name for name in others if f" {name}: " not in public.__doc__]
    assert [name for name in methods if not getattr(public, name).__doc__] == []
