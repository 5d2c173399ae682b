"""Removes pictures from the private Redis's disk, by rewriting its append-only file from time to time."""

import logging
import math
import time
from threading import Event, Thread
from typing import Self

from redis import RedisError

from noguess.settings import Settings
from worker.stores.connections import connect

log = logging.getLogger(__name__)

_LONGEST_RETENTION_SECONDS = 3600
_PASSES_A_RETENTION = 4
"""Several, so that a picture goes in time even if one pass fails or is slow."""
_STOP_SECONDS = 60.0
_POLL_SECONDS = 0.02


class PictureEraser:
    """Make it before Redis starts, and enter it once Redis answers. It makes a last pass as it exits."""

    def __init__(self, settings: Settings, url: str) -> None:
        self._redis = connect(url, settings.redis_timeout)
        self._counters = f"{settings.redis_prefix}:counters"
        self._pause = min(settings.job_ttl, _LONGEST_RETENTION_SECONDS) / _PASSES_A_RETENTION
        self._erased = None if any(settings.data_dir.glob("appendonly*")) else 0
        """The pictures that Redis had dropped by the last rewrite. Unknown for an earlier run's file."""
        for file in settings.data_dir.glob("temp-rewriteaof-*.aof"):  # Of a rewrite that was killed.
            file.unlink(missing_ok=True)
        self._stopping, self._deadline = Event(), math.inf
        self._thread = Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._deadline = time.monotonic() + _STOP_SECONDS
        self._stopping.set()
        self._thread.join()
        self._erase()
        self._redis.close()

    def _run(self) -> None:
        self._erase()
        while not self._stopping.wait(self._pause):
            self._erase()

    def _erase(self) -> None:
        try:
            if (dropped := int(self._redis.hget(self._counters, "pictures_dropped") or 0)) != self._erased:
                self._await_rewrite()  # One that is under way may have begun too early.
                self._redis.bgrewriteaof()
                if self._await_rewrite() != "ok":
                    raise RedisError("The rewrite failed.")
                self._erased = dropped
        except RedisError as error:
            log.error("Pictures may still be in Redis's file: %s", error)

    def _await_rewrite(self) -> str:
        """Gives the status of the last one."""
        while time.monotonic() < self._deadline:
            state = self._redis.info("persistence")
            if not (state["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"]):
                return str(state["aof_last_bgrewrite_status"])
            time.sleep(_POLL_SECONDS)
        raise RedisError("The rewrite did not end in time.")
