"""The speed-ups over the peers, as a bar chart."""

from collections.abc import Sequence
from io import BytesIO

from matplotlib.figure import Figure

from benchmarks.page import Speedup
from benchmarks.peers import TATHAM, TOOLLIB
from benchmarks.puzzle_peer import VARIANTS

COLOURS = {TOOLLIB: "#2f7f79", TATHAM: "#c9843a", VARIANTS: "#7a5ea8"}


def plot_speedups(speedups: Sequence[Speedup]) -> bytes:
    """Returns a PNG."""
    figure = Figure(figsize=(9, 1 + 0.26 * len(speedups)), layout="constrained")
    axes = figure.subplots()
    for peer_name, colour in COLOURS.items():
        shown = {place: each for place, each in enumerate(speedups) if each.peer_name == peer_name}
        lengths = [each.peer.value / each.ours.value for each in shown.values()]
        bars = axes.barh(list(shown), lengths, color=colour, label=peer_name, log=True)
        axes.bar_label(bars, [each.times for each in shown.values()], padding=4)
    axes.set_yticks(range(len(speedups)), [each.work.replace("`", "") for each in speedups])
    shortest, longest = axes.get_xlim()
    axes.set_xlim(min(shortest, 1), 2 * longest)
    axes.set_xlabel("times as fast as the peer, on one core")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper right")
    file = BytesIO()
    figure.savefig(file, format="png", dpi=110)
    return file.getvalue()
