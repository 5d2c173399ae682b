def cell_list(marks: bytes, mark: int, width: int) -> bytes:
    """The JSON of `cells_marked(marks, mark, width)`."""

def number_grid(numbers: bytes, width: int) -> bytes:
    """The JSON of `Layout.grid`, from `Layout.numbers`."""

def index_doubles(packed: bytes) -> tuple[bytes, list[float | None]]:
    """Each cell's index into a palette, and that palette: None for NaN, then the distinct values."""

def palette_grid(indexes: bytes, width: int, palette: bytes) -> bytes:
    """The JSON of a grid. `palette` is a compact JSON array whose entries hold no comma."""
