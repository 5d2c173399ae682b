"""Boards for the tests of every format."""

from hypothesis import strategies as st

from solver_core.board import Layout, Position

HEART_MASK = [".##.##.", "#######", "#######", ".#####.", "..###..", "...#..."]
HEART_ROWS = ["~*.~..~", "......*", ".......", "~.*...~", "~~...~~", "~~~*~~~"]
HEART = Layout(7, 6, *(bytes(cell == symbol for cell in "".join(HEART_ROWS)) for symbol in "*~"))
EXAMPLE = Layout.from_mines(4, 3, [(3, 0), (1, 2)])

sizes = st.sampled_from([(1, 1), (1, 9), (9, 1), (9, 9), (5, 2)]) | st.tuples(
    st.integers(1, 13), st.integers(1, 13)
)


@st.composite
def layouts_with_clicks(draw):
    width, height = draw(sizes)
    rng = draw(st.randoms(use_true_random=True))
    density = draw(st.sampled_from([0, 0.1, 0.5, 1]))
    layout = Layout(width, height, bytes(rng.random() < density for _ in range(width * height)))
    return layout, draw(st.none() | st.tuples(st.integers(0, width - 1), st.integers(0, height - 1)))


@st.composite
def positions(draw):
    """Seen on a real layout, with some hidden cell; flags stand on mines."""
    layout, _ = draw(layouts_with_clicks())
    rng = draw(st.randoms(use_true_random=True))
    cells = [
        rng.choice([9, 10] if number < 0 else [9, number, number]) for row in layout.grid for number in row
    ]
    cells[rng.randrange(len(cells))] = 9
    return Position(layout.width, layout.height, bytes(cells))
