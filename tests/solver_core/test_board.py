import pytest

from solver_core import Layout, NoguessError, Position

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
