"""`python -m benchmarks.soak` runs mixed traffic against a service while its processes fail.

It fails if an accepted item is missing, repeated or wrong, if anything gives a 500 or logs a traceback, or if
memory grows between the middle third of the run and the last. The seed fixes the traffic and the faults, but
not their timing against each other.
"""

import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median
from threading import Event

import click

from benchmarks.servers import running_servers
from benchmarks.soak.callers import Caller
from benchmarks.soak.cluster import KEYS, Cluster

_MOST_GROWTH = 1.15
_NOISE_BYTES = 5 * 2**20
"""Redis holds so little that a few results in flight are a large part of it."""

Memory = dict[str, int]


@click.command()
@click.option(
    "--seconds", default=300, show_default=True, help="It then finishes its round of all the faults."
)
@click.option("--seed", default="1", show_default=True, help="Chooses the traffic and the faults.")
def main(seconds: int, seed: str) -> None:
    """Runs mixed traffic from several keys, while processes are killed and paused and Redis fails over."""
    with running_servers() as servers:
        cluster = Cluster(servers, Random(f"{seed}/pauses"))
        callers = [Caller(key, cluster.urls, Random(f"{seed}/{key}")) for key in KEYS]
        stopping = Event()
        with ThreadPoolExecutor(len(callers)) as pool:
            running = [pool.submit(_call_until, stopping, caller) for caller in callers]
            try:
                faults, memory = _inject_faults(cluster, Random(f"{seed}/faults"), seconds, stopping)
            finally:
                stopping.set()
        problems = [repr(error) for each in running if (error := each.exception())] + cluster.logged_faults()
    for name, count in sum((caller.tally for caller in callers), faults).items():
        click.echo(f"{count:>9,} {name}")
    problems += _growth_in(memory)
    if problems:
        raise click.ClickException("\n".join(problems))
    click.echo("Every accepted item came out once and correct, nothing gave a 500, and memory stayed flat.")


def _call_until(stopping: Event, caller: Caller) -> None:
    try:
        while not stopping.is_set():
            caller.act()
    finally:
        stopping.set()


def _inject_faults(
    cluster: Cluster, random: Random, seconds: int, stopping: Event
) -> tuple[Counter[str], list[Memory]]:
    injected, memory, deadline = Counter[str](), [cluster.memory()], time.monotonic() + seconds
    while time.monotonic() < deadline:
        for fault in random.sample(list(cluster.faults), len(cluster.faults)):
            if stopping.wait(random.uniform(1, 3)):
                return injected, memory
            memory.append(cluster.memory())
            cluster.faults[fault]()
            injected[fault] += 1
    return injected, memory


def _growth_in(memory: list[Memory]) -> Iterator[str]:
    """Compares the last third of the run with the middle one. The first is for warming up."""
    third = max(len(memory) // 3, 1)
    for name in memory[0]:
        sizes = [sample[name] for sample in memory]
        before, after = median(sizes[-2 * third : -third] or sizes), median(sizes[-third:])
        click.echo(f"{name}: {before / 1e6:.1f} MB, then {after / 1e6:.1f} MB")
        if after > _MOST_GROWTH * before + _NOISE_BYTES:
            yield f"The memory of the {name} grew."


if __name__ == "__main__":
    main()
