"""Keeps long computations off the event loop of a web process, where every other request would wait."""

from collections.abc import Callable
from contextvars import copy_context
from functools import cache
from typing import Any, ParamSpec, TypeVar

from gevent import monkey
from gevent.threadpool import ThreadPool

P = ParamSpec("P")
T = TypeVar("T")


def allow_threads(count: int) -> None:
    """Sets how many calls of `off_loop` may run at once."""
    if _has_loop():
        _pool().maxsize = count


def off_loop(function: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Calls the function in a real thread, or directly in a process with no event loop.

    The function must compute and do nothing else: sockets and locks belong to the loop.
    """
    if not _has_loop():
        return function(*arguments, **options)

    def attempt() -> tuple[T | None, Exception | None]:
        try:
            return function(*arguments, **options), None
        except Exception as error:  # The pool would print its traceback, even for a caller's mistake.
            return None, error

    result: T
    result, error = _pool().apply(copy_context().run, [attempt])
    if error is None:
        return result
    try:
        raise error
    finally:
        del error  # Breaks a cycle with this frame, which would hold the arguments until a collection.


def _has_loop() -> bool:
    return bool(monkey.is_module_patched("threading"))


@cache
def _pool() -> Any:
    """Not the hub's own, which must stay free to look up Redis's address."""
    return ThreadPool(1)
