"""The speed-ups over the peers, as a bar chart."""

from collections.abc import Iterable
from pathlib import Path

from benchmarks.rows import Row


def plot_speedups(rows: Iterable[Row], path: Path) -> None:
    from matplotlib.figure import Figure  # slow to import, and seldom wanted

    shown = [(row, row.speedup) for row in rows if row.speedup is not None]
    figure = Figure(figsize=(10, 1.2 + 0.28 * len(shown)), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(range(len(shown)), [speedup for _, speedup in shown], color="#2f7f79", log=True)
    axes.bar_label(bars, [row.result for row, _ in shown], padding=4)
    axes.set_yticks(range(len(shown)), [f"{row.work} ({row.peer.split()[0]})" for row, _ in shown])
    axes.set_xlim(1, 4 * max(speedup for _, speedup in shown))
    axes.set_xlabel("times as fast as the peer, on one core")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)
