"""Taking a measurement, and rounding it for the page."""

import resource
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Scale:
    """Gives the size of a sample: all of it in a full run, and a hundredth in a brief one."""

    brief: bool

    def __call__(self, full: int, least: int = 1) -> int:
        return max(full // 100, least) if self.brief else full


@dataclass(frozen=True)
class Figure:
    """A measurement as the page shows it. `value` is rounded as `text` is, so a reader can redo a ratio."""

    value: float
    text: str

    def __str__(self) -> str:
        return self.text


def duration(seconds: float) -> Figure:
    return _figure(seconds, {" s": 1, " ms": 1e-3, " µs": 1e-6})


def rate(each_second: float) -> Figure:
    return _figure(each_second, {"/s": 1})


def size(in_bytes: float) -> Figure:
    return _figure(in_bytes, {" MB": 1e6, " kB": 1e3, " B": 1})


def _figure(value: float, units: dict[str, float]) -> Figure:
    """Rounds to three digits, in the first unit that is no larger than the value, or else in the last."""
    value = float(f"{value:.3g}")
    unit = next((unit for unit, factor in units.items() if value >= factor), list(units)[-1])
    return Figure(value, f"{value / units[unit]:,g}{unit}")


def ratio(one: Figure, other: Figure) -> str:
    times = one.value / other.value
    return f"{times:,.{2 if times < 2 else 1 if times < 20 else 0}f}x"


def seconds_each(action: Callable[[T], object], inputs: Iterable[T]) -> list[float]:
    """The processor time of each call, which a busy machine disturbs less than it does the clock."""
    durations = []
    for item in inputs:
        start = time.process_time()
        action(item)
        durations.append(time.process_time() - start)
    return durations


def mean_seconds(action: Callable[[T], object], inputs: Iterable[T]) -> float:
    """Times all the calls together, as reading the timer would be a large part of a short one."""
    items = list(inputs)
    start = time.process_time()
    for item in items:
        action(item)
    return (time.process_time() - start) / len(items)


def children_seconds() -> float:
    """The processor time of all the child processes that have ended, with all their threads."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def clock_seconds(action: Callable[[], object]) -> float:
    """The time by the clock, for work that another process does."""
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def peak_bytes(pid: int) -> int:
    """The most memory that a running process has held. `getrusage` would count its parent's peak too."""
    return 1024 * int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0])
