"""The palette writer against plain lists and the standard JSON parser."""

import json
import math
import random
from array import array

import orjson
import pytest

from solver_core.board import Layout, cells_marked, in_rows
from solver_core.kernels.json_grids import cell_list, index_doubles, number_grid, palette_grid

SIZES = [(1, 1), (1, 9), (9, 1), (2, 4), (30, 16), (101, 11), (255, 255)]


@pytest.mark.parametrize(("width", "height"), SIZES)
@pytest.mark.parametrize("density", [0, 0.2, 0.9, 1])
def test_a_layout_is_written_as_its_plain_lists_are(width, height, density):
    rng = random.Random(width)
    layout = Layout(width, height, bytes(rng.random() < density for _ in range(width * height)))
    assert number_grid(layout.numbers, width) == orjson.dumps(layout.grid)
    voids = bytes(index and not mine and rng.random() < 0.3 for index, mine in enumerate(layout.cells))
    shaped = Layout(width, height, layout.cells, voids)
    assert number_grid(shaped.numbers, width) == orjson.dumps(shaped.grid)
    for mark in (0, 1, 2):
        assert cell_list(layout.cells, mark, width) == orjson.dumps(cells_marked(layout.cells, mark, width))


@pytest.mark.parametrize(("width", "height"), SIZES)
@pytest.mark.parametrize("share_distinct", [0, 0.1, 1])
def test_probabilities_come_back_bit_for_bit(width, height, share_distinct):
    rng = random.Random(height)
    usual = [None, 0.0, 1.0, 0.5, 1 / 3, 5e-324, 1e-7, math.nextafter(1, 0), 0.12345, 0.123456]
    chances = [
        rng.random() if rng.random() < share_distinct else rng.choice(usual) for _ in range(width * height)
    ]
    packed = array("d", [math.nan if chance is None else chance for chance in chances]).tobytes()
    indexes, palette = index_doubles(packed)
    assert len(palette) == len({None, *chances})
    assert json.loads(palette_grid(indexes, width, orjson.dumps(palette))) == in_rows(chances, width)


@pytest.mark.parametrize(("cells", "width"), [(0, 1), (5, 2), (4, 0), (4, -2), (256, 256), (256, 1)])
def test_cells_that_make_no_board_are_refused(cells, width):
    with pytest.raises(ValueError, match="do not make a board"):
        cell_list(bytes(cells), 1, width)
    with pytest.raises(ValueError, match="do not make a board"):
        number_grid(bytes(cells), width)


def test_an_index_past_the_palette_is_refused():
    with pytest.raises(ValueError, match="no entry 2"):
        palette_grid(array("H", [0, 2]).tobytes(), 2, b"[1,2]")
