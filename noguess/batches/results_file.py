"""Resuming a batch's `--output` file, which is only ever continued, never replaced.

While a batch runs, a note says which batch the results belong to. Results depend on the request alone, so
where a file has lines they are also checked by making them again: the last one if the note fits, else all.
`NdjsonFile` and `ParquetFile` say only how each format is read and written.
"""

import fcntl
import os
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, ClassVar, NamedTuple

import orjson

from noguess.batches.earlier_files import is_same_result, may_be_same_item
from noguess.batches.plan import Plan, is_error, line_start
from solver_core.errors import InvalidRequest

_LINES_SEARCHED_FOR_SEED = 1000


class Note(NamedTuple):
    fingerprint: str
    seed: str | None
    key: str
    """The `Idempotency-Key` by which a service finds the batch again."""

    def encoded(self) -> bytes:
        return orjson.dumps(self._asdict())


class ResultsFile(ABC):
    """Call `begin`, and then `extend`."""

    has_lines: ClassVar[bool]
    """Whether its results can be read back as lines. If not, only a note can identify them."""

    def __init__(self, path: Path, note_path: Path) -> None:
        self.path, self._note_path = path, note_path
        self.count = self.failed = 0
        """The results that it holds, and the errors among them. `begin` counts them."""
        self._note: Note | None = None
        with suppress(OSError, ValueError, TypeError):
            self._note = Note(**orjson.loads(note_path.read_bytes()))

    def earlier_note(self) -> Note | None:
        return self._note

    def earlier_lines(self, start: int = 0) -> Iterator[bytes]:
        return iter(())

    def earlier_seed(self) -> str | None:
        """The seed that the batch in the file was given, or drew."""
        for index, line in enumerate(islice(self.earlier_lines(), _LINES_SEARCHED_FOR_SEED)):
            with suppress(ValueError, LookupError, TypeError):
                return str(orjson.loads(line)["seed"]).removesuffix(f"/{index}")
        return note.seed if (note := self.earlier_note()) else None

    def begin(self, plan: Plan, fingerprint: str) -> tuple[int, str]:
        """Gives the index from which `extend` wants lines, and the batch's key at a service."""
        unproved = [
            place for place, note in self._scan().items() if note is None or note.fingerprint != fingerprint
        ]
        if unproved and not self.has_lines:
            raise self._foreign(unproved[0])
        if self.count > plan.count:
            raise InvalidRequest(
                f"{self.path} holds {self.count:,} results already, more than {plan.count:,}."
            )
        self._plan, self._is_proved = plan, not unproved
        last_line = max(self.count - 1, 0)
        self._start = 0 if unproved else last_line if self.has_lines else self.count
        key = self._note.key if self._note and self._note.fingerprint == fingerprint else new_key()
        self._own_note = Note(fingerprint, plan.seed, key)
        return self._start, key

    def extend(self, lines: Iterable[bytes]) -> None:
        """Checks the lines that the file has already, writes the rest, and finishes the file."""
        lines = iter(lines)
        made_again = islice(lines, self.count - self._start)
        for line, earlier in zip(made_again, self.earlier_lines(self._start), strict=False):
            may_differ = self._is_proved and may_be_same_item(earlier, line, self._plan)
            if not (may_differ or is_same_result(earlier, line)):
                raise self._foreign(self.path)
        lines = self._drop_unfinished(lines)
        if self._own_note != self._note:
            with self._note_path.open("wb") as file:
                file.write(self._own_note.encoded())
                file.flush()
                os.fsync(file.fileno())
        self._append(map(self._counted, lines), self._own_note)
        self._note_path.unlink()

    @abstractmethod
    def _scan(self) -> dict[Path, Note | None]:
        """Counts the results. Gives each place that holds some, with the note that says whose they are."""

    @abstractmethod
    def _drop_unfinished(self, lines: Iterator[bytes]) -> Iterator[bytes]:
        """Removes what an interruption left after the last whole result. Gives the new `lines` back."""

    @abstractmethod
    def _append(self, lines: Iterable[bytes], note: Note) -> None:
        """Writes all the remaining lines, after which the file is whole."""

    def _scan_lines(self, file: BinaryIO) -> int:
        """Counts the lines that are whole and in order, and gives their length. A crash may leave NULs."""
        length = 0
        for line in file:
            if not (line.startswith(line_start(self.count)) and line.endswith(b"\n")) or 0 in line:
                break
            length += len(self._counted(line))
        return length

    def _counted(self, line: bytes) -> bytes:
        self.count += 1
        self.failed += is_error(line)
        return line

    def _foreign(self, place: Path) -> InvalidRequest:
        if place == self.path:
            return InvalidRequest(
                f"{place} holds something other than this batch's results, and is left as it is. "
                "To resume it, repeat its command; else choose another --output."
            )
        return InvalidRequest(
            f"{place} holds part of another batch for {self.path}, and is left as it is. "
            "To resume that, repeat its command; else remove the folder, or choose another --output."
        )


def new_key() -> str:
    return secrets.token_hex(16)


def lock(descriptor: int, path: Path) -> None:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InvalidRequest(f"Another batch is writing to {path}; wait for it, or stop it.") from None
