import dataclasses

import pytest

from solver_core.generation import Stats
from solver_core.kernels.records import build


def test_a_built_record_is_like_one_from_its_own_init():
    built, plain = build(Stats, 1, 2, 3, None, 5), Stats(1, 2, 3, None, 5)
    assert (built, hash(built), repr(built)) == (plain, hash(plain), repr(plain))
    with pytest.raises(dataclasses.FrozenInstanceError):
        built.islands = 0


def test_every_field_must_be_given():
    with pytest.raises(TypeError, match="5 fields, not 2"):
        build(Stats, 1, 2)
