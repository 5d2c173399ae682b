"""The embedded store's cache: the least recently used documents go first."""

import time
from collections import OrderedDict
from threading import Lock

_ENTRY_BYTES = 300
"""Roughly what an entry costs beyond its document."""


class MemoryCache:
    def __init__(self, ttl: int) -> None:
        self.size = 0
        self._ttl = ttl
        self._entries: OrderedDict[str, tuple[bytes, float]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: str) -> bytes | None:
        with self._lock:
            document, expires_at = self._entries.get(key, (None, 0))
            if expires_at <= time.monotonic():
                return None
            self._entries.move_to_end(key)
            return document

    def put(self, key: str, document: bytes) -> None:
        if not self._ttl:
            return
        with self._lock:
            if key in self._entries:
                self._remove(key)
            self._entries[key] = document, time.monotonic() + self._ttl
            self.size += len(document) + _ENTRY_BYTES

    def shrink_to(self, size: int) -> None:
        with self._lock:
            while self._entries and self.size > size:
                self._remove(next(iter(self._entries)))

    def _remove(self, key: str) -> None:
        self.size -= len(self._entries.pop(key)[0]) + _ENTRY_BYTES
