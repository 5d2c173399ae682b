"""Sends the commands of concurrent callers to Redis in one pipeline.

A round trip costs more than dealing an expert board, so commands that gather during one share the next.
"""

import time
from collections.abc import Callable
from threading import Event, Lock
from typing import Any

import hiredis
import redis

Command = Any
"""A tuple of its words, as bytes, text or integers."""


class _Pipeline:
    def __init__(self) -> None:
        self.commands: list[Command] = []
        self.replies: list[Any] = []
        self.ended = Event()


class AutoPipeline:
    def __init__(self, send: Callable[[list[Command]], list[Any]]) -> None:
        """`send` gives a reply for each command, or none at all. It is called by one thread at a time."""
        self._send = send
        self._next = _Pipeline()
        self._adding, self._sending = Lock(), Lock()

    def call(self, *command: str | bytes | int) -> Any:
        """Gives None if `send` gave no replies."""
        with self._adding:
            pipeline, index = self._next, len(self._next.commands)
            pipeline.commands.append(command)
        if index == 0:
            self._flush(pipeline)
        else:
            pipeline.ended.wait()
        return pipeline.replies[index] if pipeline.replies else None

    def _flush(self, pipeline: _Pipeline) -> None:
        try:
            with self._sending:
                time.sleep(0)  # On an event loop, this lets every request that is ready add its command.
                with self._adding:
                    self._next = _Pipeline()
                pipeline.replies = self._send(pipeline.commands)
        finally:
            pipeline.ended.set()


def exchange(connection: Any, commands: list[Command]) -> list[Any]:
    """An error reply is given as its exception. Any other failure closes the connection, and is raised."""
    connection.send_packed_command([b"".join(map(hiredis.pack_command, commands))])
    return [_next_reply(connection) for _ in commands]


def _next_reply(connection: Any) -> object:
    try:
        return connection.read_response()
    except redis.ReadOnlyError:  # After a failover. The next call connects afresh.
        raise
    except redis.ResponseError as error:  # Such as a write to a full Redis. The other replies still follow.
        return error
