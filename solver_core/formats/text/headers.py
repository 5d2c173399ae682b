"""Reads the lines of `key: value` with which RAWVF and `.board` files begin."""

import re

from solver_core.errors import InvalidRequest


def number_in_header(header: str, key: str, kind: str, default: int | None = None) -> int:
    found = re.search(rf"^[ \t]{{0,32}}{key}[ \t]*:[ \t]*(\d{{1,9}})\b", header, re.IGNORECASE | re.MULTILINE)
    if found is None and default is not None:
        return default
    if found is None:
        raise InvalidRequest(f"The {kind} file has no `{key}:` line with a number before its rows.")
    return int(found[1])
