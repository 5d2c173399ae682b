import pytest

from solver_core.board import Layout, Position
from solver_core.errors import NoguessError

CELLS = bytes([0, 0, 1, 1, 0, 0])


@pytest.mark.parametrize("kind", [Layout, Position])
def test_a_grid_is_indexed_by_x_and_y(kind):
    grid = kind(3, 2, CELLS)
    assert [[grid[x, y] for x in range(3)] for y in range(2)] == [[0, 0, 1], [1, 0, 0]]


@pytest.mark.parametrize("kind", [Layout, Position])
@pytest.mark.parametrize(("x", "y"), [(3, 0), (0, 2), (-1, 0), (0, -1), (-1, 1), (3, -1)])
def test_a_cell_off_the_board_is_an_error(kind, x, y):
    with pytest.raises(IndexError, match=f"{x},{y} is off the 3x2 board") as caught:
        kind(3, 2, CELLS)[x, y]
    assert isinstance(caught.value, NoguessError)


def test_a_void_has_no_number():
    assert Layout(3, 2, CELLS, bytes([1, 0, 0, 0, 0, 1])).grid == [[None, 2, -1], [-1, 2, None]]


def test_a_layout_with_no_void_is_the_rectangle():
    assert {Layout(3, 2, CELLS, bytes(6))} == {Layout(3, 2, CELLS)}


@pytest.mark.parametrize(
    ("voids", "message"),
    [
        ([0] * 5, "5 values"),
        ([2, 0, 0, 0, 0, 0], "0 or 1, not 2"),
        ([0, 0, 0, 1, 0, 0], "mine at 0,1 is on a void"),
        ([1] * 6, "at least one cell"),
    ],
)
def test_voids_are_checked(voids, message):
    with pytest.raises(NoguessError, match=message):
        Layout(3, 2, CELLS, bytes(voids))
