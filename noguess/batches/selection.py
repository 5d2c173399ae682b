"""The part of a batch's results that a reader asks for: some of the fields, up to a number of lines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import orjson

from noguess.batches.plan import Plan
from noguess.problems import suggestion
from solver_core.errors import InvalidRequest, quoted

_ALWAYS_KEPT = ("index", "id", "error")


class Selection:
    def __init__(self, plan: Plan, fields: Sequence[str], limit: int | None) -> None:
        """With no `fields`, lines are left whole. A name that no line of the kind can have is refused."""
        self._kept = {*fields, *_ALWAYS_KEPT} if fields else None
        self._lines_left = limit
        known = [each.data_key or name for name, each in plan.line_schema().fields.items()] if fields else []
        for name in fields:
            if name not in known and name not in _ALWAYS_KEPT:
                advice = suggestion(name, known) or f" They have: {', '.join(known)}."
                raise InvalidRequest(f"fields has {quoted(name)}, which this batch's lines lack.{advice}")

    @property
    def is_complete(self) -> bool:
        return self._lines_left == 0

    def of(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """The next lines, with only the kept fields. They count towards the limit as they are taken."""
        for line in islice(lines, self._lines_left):
            if self._lines_left is not None:
                self._lines_left -= 1
            if self._kept is None:
                yield line
            else:
                kept = {name: value for name, value in orjson.loads(line).items() if name in self._kept}
                yield orjson.dumps(kept, option=orjson.OPT_APPEND_NEWLINE)
