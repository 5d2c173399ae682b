"""A batch's NDJSON file, which is only ever continued, never replaced.

Results depend on the request alone, so a file is proved to be this batch's by making its lines again.
While a batch runs, a note beside the file says whose it is; then only its last line needs making again.
"""

import fcntl
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

import orjson

from solver_core.errors import InvalidRequest

_ERROR_LINE = re.compile(rb'\{"index":\d+,"error":')
_LINE_START = b'{"index":'
_WARNINGS = b',"warnings":'
_LINES_SEARCHED_FOR_SEED = 1000


def is_error(line: bytes) -> bool:
    return _ERROR_LINE.match(line) is not None


def _without_wording(line: bytes) -> bytes:
    """All up to an error's `detail` or a solution's `warnings`, which another release may word otherwise."""
    return line.partition(b',"detail":' if is_error(line) else _WARNINGS)[0].removesuffix(b"}\n")


def _may_have_been_misread(earlier: bytes, line: bytes) -> bool:
    """Release 1.0, which wrote no warnings, refused some positions and dropped the total of others."""
    if _WARNINGS in earlier or _WARNINGS not in line:
        return False
    return is_error(earlier) or earlier.partition(b',"mines":')[0] == line.partition(b',"mines":')[0]


class Note(NamedTuple):
    fingerprint: str
    seed: str | None
    key: str
    """Lets a service find the batch again."""


class ResultsFile:
    def __init__(self, path: Path, file: BinaryIO) -> None:
        self._path, self._file = path, file
        self._note_path = path.with_name(f".{path.name}.noguess")
        self.kept = self.failed = 0
        """The whole lines that it held when it was opened; the errors that it holds now."""
        self._last_line_at = self._start = self._start_at = 0
        self._is_noted = False
        self._scan()
        self._note = self._read_note()

    def _scan(self) -> None:
        self._file.seek(0)
        if not _LINE_START.startswith(self._file.read(len(_LINE_START))):
            raise self._foreign()
        self._file.seek(0)
        offset = 0
        for line in self._file:
            if not line.endswith(b"\n"):
                break
            if not line.startswith(b"%b%d," % (_LINE_START, self.kept)):
                raise self._foreign()
            self._last_line_at = offset
            offset += len(line)
            self.kept += 1
            self.failed += is_error(line)

    def _read_note(self) -> Note | None:
        """The note of an empty file is left over from one that was removed."""
        try:
            return Note(**orjson.loads(self._note_path.read_bytes())) if self._file.tell() else None
        except (OSError, ValueError, TypeError):
            return None

    def _foreign(self) -> InvalidRequest:
        return InvalidRequest(
            f"{self._path} holds something other than this batch's results, and is left as it is. "
            "To resume it, repeat its command; else choose another --output."
        )

    def earlier_seed(self) -> str | None:
        """The seed that the batch in the file was given, or drew."""
        self._file.seek(0)
        for index, line in enumerate(islice(self._file, min(self.kept, _LINES_SEARCHED_FOR_SEED))):
            with suppress(ValueError, KeyError):
                return str(orjson.loads(line)["seed"]).removesuffix(f"/{index}")
        return self._note.seed if self._note else None

    def begin(self, fingerprint: str, seed: str | None, count: int) -> tuple[int, str]:
        """The index from which `extend` wants lines, and the batch's key at a service."""
        if self.kept > count:
            raise InvalidRequest(f"{self._path} holds {self.kept:,} results already, more than {count:,}.")
        self._is_noted = bool(self._note and self._note.fingerprint == fingerprint)
        if self._note and self._is_noted:
            self._start, self._start_at = max(self.kept - 1, 0), self._last_line_at
        else:
            self._start, self._start_at = 0, 0
            self._note = Note(fingerprint, seed, secrets.token_hex(16))
        return self._start, self._note.key

    def extend(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """Checks the lines that the file has, and writes the rest. Gives each one back when it is done."""
        assert self._note is not None
        lines = iter(lines)
        self._file.seek(self._start_at)
        for line in islice(lines, self.kept - self._start):
            earlier = self._file.readline()
            is_excused = self._is_noted and _may_have_been_misread(earlier, line)
            if _without_wording(earlier) != _without_wording(line) and not is_excused:
                raise self._foreign()
            yield line
        end, cut_line = self._file.tell(), self._file.read()
        first_new = next(lines, b"")
        # After lines that are proved ours, a cut one need only start right: a crash may leave NULs in it.
        is_ours = first_new.startswith(cut_line.rstrip(b"\0")[: len(_LINE_START)] if self.kept else cut_line)
        if not is_ours:
            raise self._foreign()
        self._note_path.write_bytes(orjson.dumps(self._note._asdict()))
        self._file.truncate(end)
        for line in chain([first_new], lines) if first_new else ():
            self._file.write(line)
            self.failed += is_error(line)
            yield line
        self._file.flush()
        self._note_path.unlink()


@contextmanager
def open_results(path: Path) -> Iterator[ResultsFile]:
    with path.open("a+b") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InvalidRequest(f"Another batch is writing to {path}; wait for it, or stop it.") from None
        yield ResultsFile(path, file)
