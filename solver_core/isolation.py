"""Holds a function to its budget by running it in a process that can be ended.

This is for code that counts neither its memory nor all of its work, such as a picture's decoder. The caller's
thread polls the process's memory and processor time. A process that returns normally is reused.
"""

import inspect
import os
import pickle
import posix
import select
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import wraps
from multiprocessing.connection import wait
from pkgutil import resolve_name
from threading import Thread
from typing import Any, ParamSpec, TypeVar

import psutil

from solver_core.errors import NoguessError, TooHard
from solver_core.kernels.budget import Budget

P = ParamSpec("P")
T = TypeVar("T")

_POLL_SECONDS = 0.005
"""Between two polls a process can exceed its memory by about 10 MB."""
_WORK_A_SECOND = 10**9
_SPARE_SECONDS = 1.0
"""Extra processor time, so that under a small budget the count of work decides, and not the clock."""
_MOST_IDLE_BYTES = 150 * 2**20


def isolated(function: Callable[P, T]) -> Callable[P, T]:
    """`function` must be at module level and take a `budget`. Other arguments and results are pickled."""
    signature, name = inspect.signature(function), f"{function.__module__}:{function.__name__}"
    idle: list[_Process] = []
    os.register_at_fork(after_in_child=idle.clear)

    def take_process() -> _Process:
        with suppress(IndexError):
            while (process := idle.pop()).has_output(0):  # It was killed while it waited.
                process.end()
            return process
        return _Process(name)

    @wraps(function)
    def call(*arguments: P.args, **options: P.kwargs) -> T:
        given = signature.bind(*arguments, **options).arguments
        budget = given.pop("budget", None) or Budget()
        budget.spend(0)
        process = take_process()
        try:
            outcome, spent = process.call(given, budget)
        except BaseException:
            process.end()
            raise
        if process.idle_bytes <= _MOST_IDLE_BYTES:
            idle.append(process)
        else:
            process.end()
        with suppress(TooHard):  # The outcome is then the function's own TooHard, with its message.
            budget.spend(spent)
        if isinstance(outcome, Exception):
            raise outcome
        result: T = outcome
        return result

    return call


class _Process:
    def __init__(self, name: str) -> None:
        (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
        self._requests, self._replies = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        # Under gevent, `subprocess` and `os.posix_spawn` work in the main thread alone. `multiprocessing`
        # would run the caller's script again.
        with os.fdopen(their_input, "rb"), os.fdopen(their_output, "wb"):
            pid = posix.posix_spawn(
                sys.executable,
                [sys.executable, "-P", "-m", __name__, name],
                environment,
                file_actions=[(os.POSIX_SPAWN_DUP2, their_input, 0), (os.POSIX_SPAWN_DUP2, their_output, 1)],
                setsigmask=[signal.SIGINT, signal.SIGTERM],  # Its parent decides when it ends.
            )
        self._process = psutil.Process(pid)
        self.idle_bytes = 0

    def call(self, given: dict[str, Any], budget: Budget) -> tuple[Any, int]:
        """Gives the function's result or its error, and the work that it spent."""
        try:
            if not self.idle_bytes:
                self._receive(lambda: budget.spend(0))
            work_left = budget.work - budget.spent
            last_second = self._seconds() + work_left / _WORK_A_SECOND + _SPARE_SECONDS
            most_bytes = self.idle_bytes + budget.memory

            def check() -> None:
                budget.spend(work_left + 1 if self._seconds() > last_second else 0)
                if self._process.memory_info().rss > most_bytes:
                    raise TooHard("The answer needs more memory than the budget allows.")

            pickle.dump((given, work_left, budget.memory), self._requests)
            self._requests.flush()
            reply: tuple[Any, int] = self._receive(check)
            return reply
        except (EOFError, BrokenPipeError, pickle.UnpicklingError, psutil.NoSuchProcess):
            raise TooHard("The process that read the input died, perhaps for lack of memory.") from None

    def has_output(self, seconds: float) -> bool:
        """Also true once the process has closed its output."""
        return bool(wait([self._replies.fileno()], seconds))

    def end(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.kill()
        self._process.wait()
        self._replies.close()
        with suppress(BrokenPipeError):
            self._requests.close()

    def _receive(self, check: Callable[[], None]) -> Any:
        while not self.has_output(_POLL_SECONDS):
            check()
        reply = pickle.load(self._replies)
        self.idle_bytes = self._process.memory_info().rss
        return reply

    def _seconds(self) -> float:
        times = self._process.cpu_times()
        return times.user + times.system


def _serve(name: str) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Or whatever a library prints would be taken for a reply.
    Thread(target=_end_with_parent, daemon=True).start()
    function, reply = resolve_name(name), None
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            replies.write(pickle.dumps(reply))  # The first says that it is ready.
            replies.flush()
            reply = _reply_to(function, *pickle.load(sys.stdin.buffer))
    os._exit(0)


def _reply_to(function: Callable[..., Any], given: dict[str, Any], work: int, memory: int) -> tuple[Any, int]:
    budget = Budget(work, memory)
    try:
        return function(**given, budget=budget), budget.spent
    except Exception as error:
        if not isinstance(error, NoguessError):
            error.add_note(traceback.format_exc())
        # A copy, as the error itself keeps the call's frames and all their memory.
        return copy(error), budget.spent


def _end_with_parent() -> None:
    """Exits when the parent does, even if that is killed while the function is inside a library."""
    hang_up = select.poll()
    hang_up.register(0, select.POLLHUP)
    hang_up.poll()
    os._exit(0)


if __name__ == "__main__":
    _serve(sys.argv[1])
