from typing import TypeVar

_Record = TypeVar("_Record")

def fill(record: _Record, *values: object) -> _Record:
    """Sets every field of a dataclass, in order, and checks none of them."""

def build(kind: type[_Record], *values: object) -> _Record:
    """A new record, filled. For values that are valid by construction."""
