"""Parses JSON strictly, for requests and files alike.

It does not use orjson, which would round a long seed, and allow a name twice.
"""

import json
from collections.abc import Iterable
from typing import Any, NoReturn, TypeVar

from solver_core.errors import InvalidRequest, quoted

T = TypeVar("T")

_RAW_CONTROL = r"Inside quotes, write a line end as \n and a tab as \t"


class BrokenJson(InvalidRequest):
    pass


def given_twice(name: str) -> InvalidRequest:
    return InvalidRequest(f"{quoted(name)} is given twice; give it once.")


def unique(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    values: dict[str, T] = {}
    for name, value in pairs:
        if name in values:
            raise given_twice(name)
        values[name] = value
    return values


def _refuse_constant(name: str) -> NoReturn:
    raise BrokenJson(f"{name} is not JSON; give a finite number.")


_DECODER = json.JSONDecoder(object_pairs_hook=unique, parse_constant=_refuse_constant)


def parse_json(text: str) -> Any:
    """Raises `BrokenJson`, or a plain `InvalidRequest` for an object that has a name twice."""
    try:
        return _DECODER.decode(text)
    except InvalidRequest:
        raise
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").replace("Invalid control character", _RAW_CONTROL)
        place = f"line {error.lineno}, column {error.colno}"
        raise BrokenJson(f"The JSON is broken at {place}: {cause}.") from None
    except RecursionError:
        raise BrokenJson("The JSON is nested too deeply; no request needs more than five levels.") from None
    except ValueError:
        raise BrokenJson("The JSON has an integer with thousands of digits; no request needs one.") from None
