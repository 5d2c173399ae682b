"""The kinds of parameter. Each takes its JSON value, or the text that stands for it in a query string."""

import math
import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, TypeVar

from marshmallow import ValidationError
from marshmallow.fields import Field

from noguess.problems import suggestion
from noguess.settings import the_limit
from service.context import current_service
from service.reading.bodies import Upload
from solver_core.board import MAX_SIDE, Cell
from solver_core.formats.mistakes import quoted

T = TypeVar("T")

LARGEST_INTEGER = 2**31 - 1
CELL_SCHEMA: dict[str, Any] = {
    "type": "array",
    "items": {"type": "integer", "minimum": 0},
    "minItems": 2,
    "maxItems": 2,
}

_INTEGER = re.compile(r"\s*[-+]?\d{1,30}\s*", re.ASCII)
_NUMBER = re.compile(r"\s*[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?\s*", re.ASCII)
_BOOLEANS = {
    **dict.fromkeys(["", "true", "1", "yes", "on"], True),
    **dict.fromkeys(["false", "0", "no", "off"], False),
}


class Parameter(Field[T]):
    """`json_schema` goes into the spec. A default stated there is applied by the request's dataclass."""

    query_overrides: dict[str, Any] | None = None
    """How the spec's entry differs in a query string."""

    def __init__(self, description: str, *, required: bool = False, **json_schema: Any) -> None:
        super().__init__(
            required=required,
            metadata={"description": description, **json_schema},
            error_messages={"required": "is required."},
        )

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> T:
        return self.read(value)

    def read(self, value: Any) -> T:
        """Raises `ValidationError` with the rest of a sentence that begins with the parameter's name."""
        raise NotImplementedError


def _whole_number(value: Any) -> int | None:
    if isinstance(value, str):
        return int(value) if _INTEGER.fullmatch(value) else None
    return int(value) if type(value) is int or (type(value) is float and value.is_integer()) else None


class Integer(Parameter[int]):
    """`setting` names the setting that holds its maximum."""

    def __init__(
        self, description: str, minimum: int | None = None, setting: str | None = None, **options: Any
    ) -> None:
        bounds: dict[str, Any] = {} if minimum is None else {"minimum": minimum}
        super().__init__(description, type="integer", **bounds, **options)
        self.minimum = -LARGEST_INTEGER if minimum is None else minimum
        self.setting = setting

    def read(self, value: Any) -> int:
        number = _whole_number(value)
        if number is None:
            raise ValidationError("must be a whole number.")
        if number < self.minimum:
            raise ValidationError(f"must be at least {self.minimum}.")
        if self.setting:
            _check_limit(number, self.setting, "is too large")
        if number > LARGEST_INTEGER:
            raise ValidationError(f"must be at most {LARGEST_INTEGER}.")
        return number


class Side(Integer):
    def __init__(self, description: str) -> None:
        super().__init__(description, minimum=1, setting="max_side", maximum=MAX_SIDE)


class Number(Parameter[float]):
    def __init__(self, description: str, **json_schema: Any) -> None:
        super().__init__(description, type="number", **json_schema)

    def read(self, value: Any) -> float:
        # By way of text, an integer too large for a float becomes infinity instead of raising.
        text = str(value) if type(value) in (int, float, str) else ""
        if not _NUMBER.fullmatch(text) or not math.isfinite(number := float(text)):
            raise ValidationError("must be a finite number.")
        return number


class Wait(Number):
    def __init__(self, default: int) -> None:
        super().__init__(
            f"Seconds to wait for queued work: {default} by default, and at most 30 (`NOGUESS_MAX_WAIT`).",
            minimum=0,
        )

    def read(self, value: Any) -> float:
        seconds = super().read(value)
        if seconds < 0:
            raise ValidationError("cannot be negative.")
        _check_limit(seconds, "max_wait", "is too many seconds")
        return seconds


class Boolean(Parameter[bool]):
    def __init__(self, description: str, default: bool) -> None:
        super().__init__(description, type="boolean", default=default)

    def read(self, value: Any) -> bool:
        answer = _BOOLEANS.get(str(value).lower()) if isinstance(value, str | int) else None
        if answer is None:
            raise ValidationError("must be true or false.")
        return answer


class Choice(Parameter[str]):
    """Given an enum, it reads a member."""

    def __init__(
        self, description: str, choices: Iterable[str], default: str | StrEnum | None = None
    ) -> None:
        self.choices = {str(choice): choice for choice in choices}
        stated: dict[str, Any] = {} if default is None else {"default": str(default)}
        super().__init__(description, type="string", enum=list(self.choices), **stated)

    def read(self, value: Any) -> str:
        text = value if isinstance(value, str) else ""
        if text not in self.choices:
            found = f", not {quoted(text)}" if text else ""
            raise ValidationError(
                f"must be one of {', '.join(self.choices)}{found}.{suggestion(text, self.choices)}"
            )
        return self.choices[text]


class Coordinates(Parameter[Cell]):
    def __init__(self, description: str) -> None:
        super().__init__(description, **CELL_SCHEMA)
        self.query_overrides = {"style": "form", "explode": False}

    def read(self, value: Any) -> Cell:
        parts = value.strip("[]() ").split(",", 2) if isinstance(value, str) else value
        if isinstance(parts, list) and len(parts) == 2:
            x, y = map(_whole_number, parts)
            if x is not None and y is not None and max(abs(x), abs(y)) <= LARGEST_INTEGER:
                return x, y
        raise ValidationError("must be a cell: [x, y] in JSON or x,y in a query, counted from 0.")


class Seed(Parameter[str]):
    def __init__(self, description: str, setting: str) -> None:
        super().__init__(description, type=["string", "integer"])
        self.setting = setting
        self.query_overrides = {"schema": {"type": "string"}}

    def read(self, value: Any) -> str:
        if type(value) not in (str, int):
            raise ValidationError("must be text or an integer; put anything else in quotes.")
        _check_limit(len(seed := str(value)), self.setting, "has too many characters")
        try:
            seed.encode()
        except UnicodeEncodeError:
            raise ValidationError("holds half of a surrogate pair, which UTF-8 cannot encode.") from None
        return seed


class Text(Parameter[str]):
    def __init__(self, description: str) -> None:
        super().__init__(description, type="string")

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError("must be text.")
        return value


class Legend(Parameter[str | dict[str, Any]]):
    def __init__(self, description: str) -> None:
        meanings = {"type": "object", "additionalProperties": {"enum": ["hidden", "flag", "zero"]}}
        super().__init__(description, anyOf=[meanings, {"type": "string"}])
        self.query_overrides = {"schema": {"type": "string"}}

    def read(self, value: Any) -> str | dict[str, Any]:
        if not isinstance(value, str | dict):
            raise ValidationError('must be like {".": "hidden", "x": "flag"}, or .:hidden,x:flag in a query.')
        return value


class Grid(Parameter[Upload | str | list[Any]]):
    """A layout or a position, which the formats read."""

    def __init__(self, description: str, *, required: bool = False) -> None:
        rows = {"type": "array", "items": {"type": "string"}}
        matrix = {"type": "array", "items": {"type": "array", "items": {"type": "integer"}}}
        super().__init__(description, required=required, anyOf=[{"type": "string"}, rows, matrix])
        self.error_messages["required"] = "is required: send it as the body, or under that name in JSON."

    def read(self, value: Any) -> Upload | str | list[Any]:
        if not isinstance(value, Upload | str | list):
            raise ValidationError("must be a list of row strings, one string, or a matrix.")
        return value


def _check_limit(amount: float, setting: str, trouble: str) -> None:
    limit = getattr(current_service().settings, setting)
    if amount > limit:
        raise ValidationError(f"{trouble}; {the_limit(setting, limit)}.")
