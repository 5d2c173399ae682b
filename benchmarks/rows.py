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
    peer: str = ""
    result: str = ""
    speedup: float | None = None
    """Set on the rows that the plot shows."""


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


def speedup_row(work: str, seconds: float, peer: str, peer_seconds: float) -> Row:
    speedup = peer_seconds / seconds
    return Row(
        work,
        ours=duration(seconds),
        peer=f"{peer} {duration(peer_seconds)}",
        result=f"{speedup:,.0f}x" if speedup >= 20 else f"{speedup:.1f}x",
        speedup=speedup,
    )
