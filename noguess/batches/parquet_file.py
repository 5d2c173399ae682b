"""A batch's Parquet file, which appears only once it is whole.

Parquet cannot be appended to, and is unreadable until it is closed. So the results gather in a hidden folder
beside it: the latest as lines of JSON, and the earlier ones as parts, each a small Parquet file. Each is
named after the index of its first item. At the end the parts become the row groups of the file.
"""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import orjson
import pyarrow as pa
import pyarrow.parquet as pq

from noguess.batches.columns import rows_of, schema_of
from noguess.batches.results_file import Note, check_not_longer, foreign, is_error, lock
from solver_core.errors import InvalidRequest

_PART_BYTES = 16 * 2**20
"""Of lines. It bounds the memory, which holds one part at a time."""
_PARSED_BYTES = 2**18
"""Of lines at once. As Python objects they are ten times as large."""
_NOTE_KEY = b"noguess.1"
"""In the file's metadata. The number is the version of the note, and of the columns' meanings."""


class ParquetFile:
    """It is used as a `ResultsFile` is. A file is known to be this batch's by the note inside it."""

    def __init__(self, path: Path, folder: Path, kind: str) -> None:
        self._path, self._folder, self._schema = path, folder, schema_of(kind)
        self._note_path = folder / "note.json"
        self.kept = self.failed = 0
        """The results that it held when it was opened; the errors that it holds now."""
        self._parts: list[Path] = []
        self._notes: dict[Path, Note] = {}
        """Whose results the file holds, and whose the folder does."""
        self._key = secrets.token_hex(16)
        if path.exists() and path.stat().st_size:
            self._take_file()
        in_file = self.kept
        while (part := self._named(self.kept, "part")).exists():
            self._take_part(part)
        self._lines_start = self.kept
        self._lines_length = self._take_lines()
        with suppress(OSError, ValueError, TypeError):
            note = Note(**orjson.loads(self._note_path.read_bytes()))
            self._notes[folder] = note
        self._holds_results = self.kept > in_file
        if self._holds_results and folder not in self._notes:
            raise self._foreign(folder)

    def earlier_fingerprint(self) -> str | None:
        return next((note.fingerprint for note in self._notes.values()), None)

    def earlier_seed(self) -> str | None:
        """The seed that the batch in the file was given, or drew."""
        return next((note.seed for note in self._notes.values()), None)

    def begin(self, fingerprint: str, seed: str | None, count: int) -> tuple[int, str]:
        """The index from which `extend` wants lines, and the batch's key at a service."""
        for place, note in self._notes.items():
            if note.fingerprint != fingerprint and (place == self._path or self._holds_results):
                raise self._foreign(place)
        check_not_longer(self._path, self.kept, count)
        earlier = self._notes.get(self._folder)
        if earlier is None or earlier.fingerprint != fingerprint:
            for stray in self._folder.iterdir():
                stray.unlink()
            with self._replacing(self._note_path) as draft:
                draft.write_bytes(orjson.dumps(Note(fingerprint, seed, self._key)._asdict()))
        else:
            self._key = earlier.key
        # Without the key, which is random: the same batch gives the same file.
        lasting = orjson.dumps(Note(fingerprint, seed, "")._asdict())
        self._schema = self._schema.with_metadata({_NOTE_KEY: lasting})
        return self.kept, self._key

    def extend(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """Keeps each line and gives it back. After the last, it writes the file."""
        lines, end, is_full = iter(lines), self.kept, True
        while is_full:
            path, is_full = self._named(self._lines_start, "lines"), False
            with path.open("ab") as file:
                file.truncate(self._lines_length)
                for line in lines:
                    self._lines_length += file.write(line)
                    self.failed += is_error(line)
                    end += 1
                    yield line
                    if is_full := self._lines_length >= _PART_BYTES:
                        break
            if self._lines_length:
                self._make_part(path)
            self._lines_start, self._lines_length = end, 0
        if self._parts != [self._path]:
            self._write(self._path, (table for part in self._parts for table in self._tables_in(part)))
        shutil.rmtree(self._folder)

    def _named(self, first_index: int, suffix: str) -> Path:
        return self._folder / f"{first_index}.{suffix}"

    def _foreign(self, place: Path) -> InvalidRequest:
        if place == self._path:
            return foreign(place)
        return InvalidRequest(
            f"{place} holds part of another batch for {self._path}, and is left as it is. "
            "To resume that, repeat its command; else remove the folder, or choose another --output."
        )

    def _take_file(self) -> None:
        try:
            self._notes[self._path] = Note(**orjson.loads(pq.read_schema(self._path).metadata[_NOTE_KEY]))
            self._take_part(self._path)
        except (pa.ArrowException, ValueError, TypeError, KeyError):
            raise foreign(self._path) from None

    def _take_part(self, path: Path) -> None:
        try:
            with pq.ParquetFile(path) as file:
                for rows in file.iter_batches(columns=["error.code"], use_threads=False):
                    self.kept += len(rows)
                    self.failed += len(rows) - rows["error"].null_count
        except pa.ArrowException:
            raise InvalidRequest(f"{path} is damaged. Remove it, and its results are made again.") from None
        self._parts.append(path)

    def _take_lines(self) -> int:
        """Counts the lines that are whole, and gives their length. A crash may leave NULs in any."""
        length = 0
        with suppress(FileNotFoundError), self._named(self.kept, "lines").open("rb") as file:
            for line in file:
                if not (line.startswith(b'{"index":%d,' % self.kept) and line.endswith(b"\n")) or 0 in line:
                    break
                length += len(line)
                self.kept += 1
                self.failed += is_error(line)
        return length

    def _make_part(self, lines_path: Path) -> None:
        with lines_path.open("rb") as file:
            pieces = [
                rows_of(lines, self._schema) for lines in iter(partial(file.readlines, _PARSED_BYTES), [])
            ]
        self._write(part := lines_path.with_suffix(".part"), [pa.Table.from_batches(pieces)])
        self._parts.append(part)
        lines_path.unlink()

    def _tables_in(self, path: Path) -> Iterator[pa.Table]:
        with pq.ParquetFile(path) as file:
            for group in range(file.num_row_groups):
                table = file.read_row_group(group, use_threads=False)
                if not table.schema.equals(self._schema):  # An earlier release had fewer columns.
                    table = pa.Table.from_pylist(table.to_pylist(), self._schema)
                yield table

    def _write(self, path: Path, tables: Iterable[pa.Table]) -> None:
        with (
            self._replacing(path) as draft,
            pq.ParquetWriter(draft, self._schema, compression="zstd") as writer,
        ):
            for table in tables:
                writer.write_table(table)

    @contextmanager
    def _replacing(self, path: Path) -> Iterator[Path]:
        """Gives a draft, which takes the path's place only when it is whole and on the disk."""
        yield (draft := self._folder / "draft")
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(path.resolve())


@contextmanager
def open_parquet(path: Path, kind: str) -> Iterator[ParquetFile]:
    target = path.resolve()
    folder = (target if path.is_symlink() else path).with_name(f".{target.name}.parts")
    folder.mkdir(exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        lock(descriptor, path)
        try:
            yield ParquetFile(path, folder, kind)
        finally:
            with suppress(OSError):
                folder.rmdir()  # Only if it is empty, as after a refusal.
    finally:
        os.close(descriptor)
