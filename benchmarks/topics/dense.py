"""Repair at high densities: its time, and how much the mines cluster beside the peers' boards."""

from collections.abc import Callable, Sequence
from statistics import mean

from benchmarks.figures import Scale, duration, mean_seconds
from benchmarks.page import Section, paragraph, table
from benchmarks.peers import TATHAM, TOOLLIB, Deals, tatham_deals, toollib_adjusted
from benchmarks.programs import TATHAM_MINES
from benchmarks.topics.dealing import deal
from noguess import Layout, Method, Preset
from tests.solver_core.generation.quality import buried_share, clumping

PROGRAMS = [TATHAM_MINES]

PERCENTS = (30, 40, 50, 55, 70)


def measure(scale: Scale) -> Section:
    large, largest = (
        [_repaired(Preset(side, side, side**2 * percent // 100), scale(count)) for percent in PERCENTS]
        for side, count in ((100, 10), (255, 2))
    )
    rows = [
        ("100x100", *(duration(seconds) for seconds, _ in large)),
        ("255x255", *(duration(seconds) for seconds, _ in largest)),
        ("Buried, on 100x100", *(f"{mean(map(buried_share, layouts)):.0%}" for _, layouts in large)),
    ]
    notes = f"""
        A *buried* mine has only mines around it. The share of those on
        {_beside_peers(Preset(30, 16, 240), buried_share, ".0%", scale)}. *Clumping* is the share of mines
        among the neighbours of mines, over that of a random deal. That of
        {_beside_peers(Preset(30, 16, 170), clumping, ".2f", scale)}.
    """
    headings = ("Mines", *(f"{percent}%" for percent in PERCENTS))
    return Section("## Dense boards", [table(headings, rows), paragraph(notes)])


def _repaired(size: Preset, count: int) -> Deals:
    layouts: list[Layout] = []
    seconds = mean_seconds(
        lambda index: layouts.append(deal(size, f"bench/{index}", method=Method.REPAIR).layout), range(count)
    )
    return seconds, layouts


def _beside_peers(size: Preset, quality: Callable[[Layout], float], style: str, scale: Scale) -> str:
    def shown(layouts: Sequence[Layout]) -> str:
        return format(mean(map(quality, layouts)), style)

    count = scale(40, least=5)  # ms-toollib sometimes gives no board.
    ours, toollib, tatham = (
        shown(deals(size, count)[1]) for deals in (_repaired, toollib_adjusted, tatham_deals)
    )
    return f"{size.width}x{size.height}/{size.mines} is {ours} ({TOOLLIB} {toollib}, {TATHAM} {tatham})"
