"""Runs a range of items on several processes, and gives the results in order.

`multiprocessing.Pool` hangs when a process is killed, and `ProcessPoolExecutor` cannot stop a running call.
"""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from noguess.cli.exits import Failure
from solver_core.errors import NoguessError

T = TypeVar("T")

_CHUNK_SECONDS = 0.1
_CHUNK_BYTES = 8 * 2**20
"""A line with a graph or with `geometry` may be quick to make, and yet take megabytes."""
_CHUNKS_AHEAD = 8
"""For each process: how far the others may run ahead of a slow chunk, which bounds the memory."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def in_chunks(
    work: Callable[[range], T], items: range, jobs: int | None, largest_chunk: int | None = None
) -> Iterator[Iterator[tuple[range, T]]]:
    """Gives each chunk of `items` with its result. No process outlives the block, or this process."""
    processes, connections = [], []
    try:
        for _ in range(min(jobs or core_count(), len(items))):
            ours, theirs = multiprocessing.Pipe()
            process = multiprocessing.Process(target=_serve, args=(work, theirs), daemon=True)
            with _ctrl_c_held(), theirs:
                process.start()
                processes.append(process)
            connections.append(ours)
        yield _results(connections, items, largest_chunk or len(items))
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process started here keeps Ctrl-C blocked for good: its parent decides when it ends."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _results(idle: list[Connection], items: range, largest_chunk: int) -> Iterator[tuple[range, Any]]:
    jobs, size = len(idle), 1
    next_to_send = next_to_give = items.start
    busy: dict[Connection, range] = {}
    finished: dict[int, tuple[range, Any]] = {}
    while next_to_give < items.stop:
        while idle and next_to_send < items.stop and len(finished) < jobs * _CHUNKS_AHEAD:
            # The last chunks shrink, so that all processes finish together.
            chunk = range(next_to_send, next_to_send + min(size, -(-(items.stop - next_to_send) // jobs)))
            connection = idle.pop()
            with _reporting_a_dead_process():
                connection.send(chunk)
            busy[connection], next_to_send = chunk, chunk.stop
        if next_to_give in finished:
            chunk, result = finished.pop(next_to_give)
            if isinstance(result, NoguessError):
                raise result
            yield chunk, result
            next_to_give = chunk.stop
            continue
        ready = wait(list(busy))
        for connection in [each for each in busy if each in ready]:
            with _reporting_a_dead_process():
                sent = connection.recv_bytes()
            result, seconds = pickle.loads(sent)
            chunk = busy.pop(connection)
            finished[chunk.start] = chunk, result
            growth = min(_CHUNK_SECONDS / max(seconds, 1e-6), _CHUNK_BYTES / len(sent), 4)
            size = max(1, min(int(len(chunk) * growth), largest_chunk))
            idle.append(connection)


@contextmanager
def _reporting_a_dead_process() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise Failure("A process died, perhaps for lack of memory; try fewer --jobs.") from None


def _serve(work: Callable[[range], object], connection: Connection) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            chunk = connection.recv()
            started = time.perf_counter()
            try:
                result = work(chunk)
            except NoguessError as error:
                result = error
            connection.send((result, time.perf_counter() - started))


def _end_with_parent() -> None:
    """Ends this process with its parent, even if that is killed while this one is inside a kernel."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
