"""A row of the benchmark table, and the stopwatch behind it."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    peer: str
    result: str
    target: str
    met: bool | None
    """None where there is no target."""
    speedup: float | None = None
    """Set on the rows that the plot shows."""
    target_speedup: float | None = None


def seconds_each(action: Callable[[T], object], inputs: Iterable[T]) -> list[float]:
    """Processor time of each call, so that a busy machine disturbs the figures less."""
    durations = []
    for item in inputs:
        start = time.process_time()
        action(item)
        durations.append(time.process_time() - start)
    return durations


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.3g} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.3g} µs"


def speedup_row(work: str, seconds: float, peer: str, peer_seconds: float, target: float | None) -> Row:
    speedup = peer_seconds / seconds
    return Row(
        work,
        ours=duration(seconds),
        peer=f"{peer} {duration(peer_seconds)}",
        result=f"{speedup:,.0f}x" if speedup >= 20 else f"{speedup:.1f}x",
        target="" if target is None else f"{target:g}x",
        met=None if target is None else speedup >= target,
        speedup=speedup,
        target_speedup=target,
    )
