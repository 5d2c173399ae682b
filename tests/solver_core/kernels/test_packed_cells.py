import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver_core.kernels.packed_cells import pack_cells, unpack_cells


@given(st.lists(st.integers(0, 1), max_size=70))
def test_cells_pack_as_their_binary_digits_and_come_back(cells):
    digits = "".join(map(str, cells))
    plain = bytes(int(digits[start : start + 8].ljust(8, "0"), 2) for start in range(0, len(cells), 8))
    assert pack_cells(bytes(cells)) == plain
    assert unpack_cells(plain, len(cells)) == bytes(cells)


@pytest.mark.parametrize("count", [-1, 9])
def test_a_count_that_the_bytes_cannot_hold_is_refused(count):
    with pytest.raises(ValueError, match="do not hold"):
        unpack_cells(b"\xff", count)
