"""The parameter `candidates`, which `solve` and `simulate` share."""

import re
from typing import Any

from marshmallow import ValidationError, fields

from noguess.schemas.parameters import Coordinates, about
from solver_core.formats.text.grids import as_lists
from solver_core.solving.solution import MOST_CANDIDATES

_CELL_IN_TEXT = re.compile(r"\b\d{1,9} ?, ?\d{1,9}\b", re.ASCII)
_BETWEEN_CELLS = frozenset(" \t\r\n,;|()[]")
_NO_CELLS = "must be all, or cells such as 3,4;5,6, or [[3, 4], [5, 6]] in JSON."
_TOO_MANY = f"must be at most {MOST_CANDIDATES:,} cells."


class Candidates(fields.Field[Any]):
    """`all`, a list of cells, or cells in one text, such as `3,4;5,6`."""

    def __init__(self, description: str) -> None:
        cell = {"type": "array", "items": {"type": "integer", "minimum": 0}, "minItems": 2, "maxItems": 2}
        forms = [{"type": "array", "items": cell}, {"type": "string"}]
        super().__init__(**about(f"{description} As text, they are `3,4;5,6` or `all`.", anyOf=forms))

    def _deserialize(self, value: Any, *arguments: Any, **options: Any) -> Any:
        if isinstance(value, str):
            if value.strip().lower() == "all":
                return "all"
            if len(value) > 20 * MOST_CANDIDATES:
                raise ValidationError(_TOO_MANY)
            value = _cells_in(value)
        if not (isinstance(value := as_lists(value), list | tuple) and value):
            raise ValidationError(_NO_CELLS)
        if len(value) > MOST_CANDIDATES:
            raise ValidationError(_TOO_MANY)
        try:
            return tuple(map(Coordinates().deserialize, value))
        except ValidationError:
            raise ValidationError(_NO_CELLS) from None


def _cells_in(text: str) -> list[str]:
    """The cells in a text, or none at all if it holds more than cells and separators."""
    return _CELL_IN_TEXT.findall(text) if _BETWEEN_CELLS.issuperset(_CELL_IN_TEXT.sub("", text)) else []
