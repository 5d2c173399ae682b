"""A round trip to Redis costs more than an expert board, so calls that gather during one share the next."""

import time
from collections.abc import Callable
from threading import Event, Lock
from typing import Any

import hiredis
import redis

Command = Any
"""A tuple of its words, as bytes, text or integers."""


class _Trip:
    def __init__(self) -> None:
        self.commands: list[Command] = []
        self.replies: list[Any] = []
        self.ended = Event()


class Trips:
    def __init__(self, travel: Callable[[list[Command]], list[Any]]) -> None:
        """`travel` gives a reply for each command, or none at all. One trip is under way at a time."""
        self._travel = travel
        self._next_trip = _Trip()
        self._joining, self._travelling = Lock(), Lock()

    def call(self, *command: str | bytes | int) -> Any:
        """Gives None if the trip brought no replies."""
        with self._joining:
            trip, place = self._next_trip, len(self._next_trip.commands)
            trip.commands.append(command)
        if place == 0:
            self._lead(trip)
        else:
            trip.ended.wait()
        return trip.replies[place] if trip.replies else None

    def _lead(self, trip: _Trip) -> None:
        try:
            with self._travelling:
                time.sleep(0)  # On an event loop, every other request that is ready gets its turn to join.
                with self._joining:
                    self._next_trip = _Trip()
                trip.replies = self._travel(trip.commands)
        finally:
            trip.ended.set()


def exchange(connection: Any, commands: list[Command]) -> list[Any]:
    """An error reply is given as its exception. Any other failure closes the connection, and is raised."""
    connection.send_packed_command([b"".join(map(hiredis.pack_command, commands))])
    return [_next_reply(connection) for _ in commands]


def _next_reply(connection: Any) -> object:
    try:
        return connection.read_response()
    except redis.ReadOnlyError:  # After a failover. The next trip connects afresh.
        raise
    except redis.ResponseError as error:  # Such as a write to a full Redis. The other replies still follow.
        return error
