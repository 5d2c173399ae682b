"""What a player sees after the first click."""

from solver_core.board import HIDDEN, Cell, Layout, Position


def opening_position(layout: Layout, first_click: Cell | None) -> Position:
    """With no click, or one on a mine, every cell is hidden."""
    numbers = layout.grid
    cells = bytearray([HIDDEN]) * len(layout.cells)
    waiting = [] if first_click is None or layout[first_click] else [first_click]
    while waiting:
        x, y = waiting.pop()
        if cells[y * layout.width + x] == HIDDEN:
            cells[y * layout.width + x] = numbers[y][x]
            if numbers[y][x] == 0:
                waiting.extend(layout.neighbours((x, y)))
    return Position(layout.width, layout.height, bytes(cells))
