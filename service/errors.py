"""How a request can fail before it becomes work, and the wording that such errors share."""

from collections.abc import Iterable
from difflib import get_close_matches

from solver_core.errors import NoguessError
from worker.settings import variable

LONGEST_QUOTE = 40


class TooLarge(NoguessError):
    code = "too_large"


class Unauthorized(NoguessError):
    code = "unauthorized"


class RateLimited(NoguessError):
    code = "rate_limited"


class MethodNotAllowed(NoguessError):
    code = "method_not_allowed"


def quoted(text: str) -> str:
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to append, with its leading space; empty if nothing is near."""
    nearest = get_close_matches(word[:LONGEST_QUOTE].lower(), list(known), n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""


def the_limit(setting: str, limit: float) -> str:
    return f"the limit is {limit:.15g} ({variable(setting)})"
