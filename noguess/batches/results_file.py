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

_ID = rb'"id":(?:-?\d+|"(?:[^"\\]|\\.)*"),'
_ERROR_LINE = re.compile(rb'\{"index":\d+,(?:%b)?"error":' % _ID)
_LINE_WITH_ID = re.compile(rb'\{"index":\d+,%b' % _ID)
_LINE_START = b'{"index":'
_WARNINGS = b',"warnings":'
_ADVICE = ("best_move", "candidates")
_LINES_SEARCHED_FOR_SEED = 1000


def is_error(line: bytes) -> bool:
    return _ERROR_LINE.match(line) is not None


def _without_wording(line: bytes) -> bytes:
    """All up to an error's `detail` or a solution's `warnings`, which another release may word otherwise."""
    return line.partition(b',"detail":' if is_error(line) else _WARNINGS)[0].removesuffix(b"}\n")


def _without_advice(line: bytes) -> object:
    """Another release may advise another move, so all that counts is whether there is one."""
    try:
        result = orjson.loads(_without_wording(line) + b"}")
    except orjson.JSONDecodeError:
        return line
    result.pop("dead_cells_complete", None)  # Earlier releases did not write it.
    return result | {name: result[name] is None for name in _ADVICE if name in result}


def is_same_result(earlier: bytes, line: bytes) -> bool:
    return _without_wording(earlier) == _without_wording(line) or _without_advice(earlier) == _without_advice(
        line
    )


def _may_be_of_earlier_release(earlier: bytes, line: bytes, changeable: bytes) -> bool:
    """For a file whose note shows that it is this batch's."""
    has_gained_id = bool(_LINE_WITH_ID.match(line)) and not _LINE_WITH_ID.match(earlier)
    starts_alike = earlier.partition(changeable)[0] == line.partition(changeable)[0]
    return has_gained_id or starts_alike or _may_have_been_misread(earlier, line)


def _may_have_been_misread(earlier: bytes, line: bytes) -> bool:
    """Another release may refuse other inputs, or find another total or other cells in the same size."""
    if is_error(earlier) or is_error(line):
        return True
    return _WARNINGS in line and earlier.partition(b',"mines":')[0] == line.partition(b',"mines":')[0]


def foreign(path: Path) -> InvalidRequest:
    return InvalidRequest(
        f"{path} holds something other than this batch's results, and is left as it is. "
        "To resume it, repeat its command; else choose another --output."
    )


def check_not_longer(path: Path, kept: int, count: int) -> None:
    if kept > count:
        raise InvalidRequest(f"{path} holds {kept:,} results already, more than {count:,}.")


def lock(descriptor: int, path: Path) -> None:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InvalidRequest(f"Another batch is writing to {path}; wait for it, or stop it.") from None


class Note(NamedTuple):
    fingerprint: str
    seed: str | None
    key: str
    """Lets a service find the batch again."""


class ResultsFile:
    def __init__(self, path: Path, file: BinaryIO, changeable: bytes) -> None:
        self._path, self._file, self._changeable = path, file, changeable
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
            raise foreign(self._path)
        self._file.seek(0)
        offset = 0
        for line in self._file:
            if not line.endswith(b"\n"):
                break
            if not line.startswith(b"%b%d," % (_LINE_START, self.kept)):
                raise foreign(self._path)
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

    def earlier_lines(self) -> Iterator[bytes]:
        self._file.seek(0)
        return islice(self._file, self.kept)

    def earlier_fingerprint(self) -> str | None:
        return self._note.fingerprint if self._note else None

    def earlier_seed(self) -> str | None:
        """The seed that the batch in the file was given, or drew."""
        for index, line in enumerate(islice(self.earlier_lines(), _LINES_SEARCHED_FOR_SEED)):
            with suppress(ValueError, KeyError):
                return str(orjson.loads(line)["seed"]).removesuffix(f"/{index}")
        return self._note.seed if self._note else None

    def begin(self, fingerprint: str, seed: str | None, count: int) -> tuple[int, str]:
        """The index from which `extend` wants lines, and the batch's key at a service."""
        check_not_longer(self._path, self.kept, count)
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
            is_excused = self._is_noted and _may_be_of_earlier_release(earlier, line, self._changeable)
            if not (is_excused or is_same_result(earlier, line)):
                raise foreign(self._path)
            yield line
        end, cut_line = self._file.tell(), self._file.read()
        first_new = next(lines, b"")
        # After lines that are proved ours, a cut one need only start right: a crash may leave NULs in it.
        is_ours = first_new.startswith(cut_line.rstrip(b"\0")[: len(_LINE_START)] if self.kept else cut_line)
        if not is_ours:
            raise foreign(self._path)
        self._note_path.write_bytes(orjson.dumps(self._note._asdict()))
        self._file.truncate(end)
        for line in chain([first_new], lines) if first_new else ():
            self._file.write(line)
            self.failed += is_error(line)
            yield line
        self._file.flush()
        self._note_path.unlink()


@contextmanager
def open_results(path: Path, changeable: bytes = _WARNINGS) -> Iterator[ResultsFile]:
    """`changeable` is where the part of a line begins that a later release may write otherwise."""
    with path.open("a+b") as file:
        lock(file.fileno(), path)
        yield ResultsFile(path, file, changeable)
