"""Keeps long computations off the event loop of a web process, where every other request would wait."""

from collections.abc import Callable
from contextvars import copy_context
from functools import cache
from typing import Any, ParamSpec, TypeVar

from gevent import monkey
from gevent.threadpool import ThreadPoolExecutor

P = ParamSpec("P")
T = TypeVar("T")

_pool_size = 32


def allow_threads(count: int) -> None:
    """Sets how many calls of `off_loop` may run at once. Call it before the first."""
    global _pool_size
    _pool_size = count


def off_loop(function: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Calls the function in a real thread, or directly in a process with no event loop.

    The function must compute and do nothing else: sockets and locks belong to the loop.
    """
    if not monkey.is_module_patched("threading"):
        return function(*arguments, **options)
    result: T = _pool().submit(copy_context().run, function, *arguments, **options).result()
    return result


@cache
def _pool() -> Any:
    return ThreadPoolExecutor(_pool_size)
