"""A batch's results as a Parquet file, which appears only once it is whole, and has its note inside it.

Parquet cannot be appended to, and is unreadable until it is closed. So the results gather in a hidden folder
beside it: the latest as lines of JSON, and the earlier ones as parts, each a small Parquet file. Each is
named after the index of its first item. At the end the parts become the row groups of the file.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import orjson
import pyarrow as pa
import pyarrow.parquet as pq

from noguess.batches.columns import rows_of, schema_of
from noguess.batches.earlier_files import with_all_columns
from noguess.batches.plan import Plan
from noguess.batches.results_file import Note, ResultsFile, lock
from solver_core.errors import InvalidRequest

_PART_BYTES = 16 * 2**20
"""The lines that make one part. It bounds the memory, which holds one part at a time."""
_PARSED_BYTES = 2**18
"""The lines that are parsed at once. As Python objects they are ten times as large."""
_NOTE_KEY = b"noguess.1"
"""In the file's metadata. The number is the version of the note, and of the columns' meanings."""


class ParquetFile(ResultsFile):
    has_lines = False

    def __init__(self, path: Path, folder: Path, plan: type[Plan]) -> None:
        super().__init__(path, folder / "note.json")
        self._folder, self._schema = folder, schema_of(plan)
        self._parts: list[Path] = []
        self._note_in_file: Note | None = None
        if path.exists() and path.stat().st_size:
            try:
                self._note_in_file = Note(**orjson.loads(pq.read_schema(path).metadata[_NOTE_KEY]))
            except (pa.ArrowException, ValueError, TypeError, KeyError):
                raise self._foreign(path) from None

    def earlier_note(self) -> Note | None:
        return self._note_in_file or self._note

    def _scan(self) -> dict[Path, Note | None]:
        if self._note_in_file:
            self._scan_part(self.path)
        in_file = self.count
        while (part := self._next("part")).exists():
            self._scan_part(part)
        self._lines_path, self._lines_length = self._next("lines"), 0
        with suppress(FileNotFoundError), self._lines_path.open("rb") as file:
            self._lines_length = self._scan_lines(file)
        places: dict[Path, Note | None] = {self.path: self._note_in_file} if self._note_in_file else {}
        return places | {self._folder: self._note} if self.count > in_file else places

    def _scan_part(self, path: Path) -> None:
        try:
            with pq.ParquetFile(path) as file:
                for rows in file.iter_batches(columns=["error.code"], use_threads=False):
                    self.count += len(rows)
                    self.failed += len(rows) - rows["error"].null_count
        except pa.ArrowException:
            raise InvalidRequest(f"{path} is damaged. Remove it, and its results are made again.") from None
        self._parts.append(path)

    def _next(self, suffix: str) -> Path:
        return self._folder / f"{self.count}.{suffix}"

    def _drop_unfinished(self, lines: Iterator[bytes]) -> Iterator[bytes]:
        with self._lines_path.open("ab") as file:
            file.truncate(self._lines_length)
        for stray in {*self._folder.iterdir()} - {*self._parts, self._lines_path, self._note_path}:
            stray.unlink()
        return lines

    def _append(self, lines: Iterable[bytes], note: Note) -> None:
        # The key is random, and is left out so that the same batch gives the same file.
        self._schema = self._schema.with_metadata({_NOTE_KEY: note._replace(key="").encoded()})
        lines, is_full = iter(lines), True
        while is_full:
            with self._lines_path.open("ab") as file:
                length, is_full = file.tell(), False
                for line in lines:
                    length += file.write(line)
                    if is_full := length >= _PART_BYTES:
                        break
            if length:
                self._make_part()
            self._lines_path.unlink()
            self._lines_path = self._next("lines")
        if self._parts != [self.path]:
            self._write(self.path, (table for part in self._parts for table in self._tables_in(part)))
        for part in {*self._parts} - {self.path}:
            part.unlink()

    def _make_part(self) -> None:
        with self._lines_path.open("rb") as file:
            pieces = [
                rows_of(lines, self._schema) for lines in iter(partial(file.readlines, _PARSED_BYTES), [])
            ]
        self._write(part := self._lines_path.with_suffix(".part"), [pa.Table.from_batches(pieces)])
        self._parts.append(part)

    def _tables_in(self, path: Path) -> Iterator[pa.Table]:
        with pq.ParquetFile(path) as file:
            for group in range(file.num_row_groups):
                yield with_all_columns(file.read_row_group(group, use_threads=False), self._schema)

    def _write(self, path: Path, tables: Iterable[pa.Table]) -> None:
        """Writes a draft, which takes the path's place only when it is whole and on the disk."""
        with pq.ParquetWriter(draft := self._folder / "draft", self._schema, compression="zstd") as writer:
            for table in tables:
                writer.write_table(table)
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(path.resolve())


@contextmanager
def open_parquet(path: Path, plan: type[Plan]) -> Iterator[ParquetFile]:
    target = path.resolve()
    folder = (target if path.is_symlink() else path).with_name(f".{target.name}.parts")
    folder.mkdir(exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        lock(descriptor, path)
        try:
            yield ParquetFile(path, folder, plan)
        finally:
            with suppress(OSError):
                folder.rmdir()  # Only if it is empty: the file is whole, or nothing was begun.
    finally:
        os.close(descriptor)
