"""The fewest clicks that clear a board, found twice: by playing, and by trying every set of chords."""

from itertools import combinations

from tests.reference.grid import all_cells, neighbours


def _safe_neighbours_and_mines(width, height, layout, voids):
    safe = set(all_cells(width, height)) - layout - voids
    return (
        {cell: neighbours(width, height, cell) & safe for cell in safe},
        {cell: neighbours(width, height, cell) & layout for cell in safe},
    )


def _spread(cells, around, spreading):
    """The cells, and all that they lead to if those in `spreading` open their neighbours."""
    reached, waiting = set(cells), list(cells)
    while waiting:
        cell = waiting.pop()
        if cell in spreading:
            waiting += around[cell] - reached
            reached |= around[cell]
    return frozenset(reached)


def by_playing(width, height, layout, voids=frozenset()):
    """Tries every click, breadth first. A wrong flag is left out, as a chord that counted it would lose."""
    around, mines = _safe_neighbours_and_mines(width, height, layout, voids)
    zeros = {cell for cell in around if not mines[cell]}
    clicked = {cell: _spread([cell], around, zeros) for cell in around}
    chorded = {cell: _spread(around[cell], around, zeros) for cell in around}
    positions = {(frozenset(), frozenset())}
    seen, clicks = set(positions), 0
    while not any(len(opened) == len(around) for opened, _ in positions):
        following = set()
        for opened, flags in positions:
            following.update((opened | clicked[cell], flags) for cell in around)
            following.update((opened, flags | {mine}) for mine in layout)
            following.update((opened | chorded[cell], flags) for cell in opened if mines[cell] <= flags)
        positions = following - seen
        seen |= positions
        clicks += 1
    return clicks


def by_choosing_chords(width, height, layout, voids=frozenset()):
    """For each set of chords, clicks those cells and the zeros first, and then whatever is still closed."""
    around, mines = _safe_neighbours_and_mines(width, height, layout, voids)
    zeros = {cell for cell in around if not mines[cell]}
    fewest = len(around)
    for count in range(len(around) + 1):
        if count >= fewest:
            break
        for chords in combinations(sorted(around.keys() - zeros), count):
            clicks = count + len(set().union(*(mines[cell] for cell in chords)))
            if clicks >= fewest:
                continue
            spreading, opened = zeros.union(chords), set()
            for cell in spreading:
                if cell not in opened:
                    opened |= _spread([cell], around, spreading)
                    clicks += 1
            fewest = min(fewest, clicks + len(around) - len(opened))
    return fewest
