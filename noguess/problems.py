"""The errors beyond those of the core, and how any error is written: as a problem object (RFC 9457)."""

from collections.abc import Iterable
from difflib import get_close_matches
from http import HTTPStatus
from typing import Any

from solver_core.errors import Cancelled, InconsistentPosition, NoguessError
from solver_core.formats.mistakes import LONGEST_QUOTE
from solver_core.solution import SolveRequest

Document = dict[str, Any]
"""A JSON object."""

PROBLEM_JSON = "application/problem+json"
LONGEST_DETAIL = 2000


class Unauthorized(NoguessError):
    code = "unauthorized"


class NotFound(NoguessError):
    code = "not_found"


class MethodNotAllowed(NoguessError):
    code = "method_not_allowed"


class TooLarge(NoguessError):
    code = "too_large"


class RateLimited(NoguessError):
    code = "rate_limited"


class InternalError(NoguessError):
    code = "internal_error"


class QueueFull(NoguessError):
    code = "queue_full"


class Unavailable(NoguessError):
    """The store is down or full. The same request may succeed later."""

    code = "unavailable"


class InconsistentRequest(InconsistentPosition):
    """Its problem echoes the position as it was read, so that a client can point at the conflict."""

    def __init__(self, cause: InconsistentPosition, request: SolveRequest) -> None:
        super().__init__(str(cause), cause.cells, cause.feasible_mines)
        self.request = request


_STATUS_BY_CODE = {
    Unauthorized.code: HTTPStatus.UNAUTHORIZED,
    NotFound.code: HTTPStatus.NOT_FOUND,
    MethodNotAllowed.code: HTTPStatus.METHOD_NOT_ALLOWED,
    Cancelled.code: HTTPStatus.CONFLICT,
    TooLarge.code: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    RateLimited.code: HTTPStatus.TOO_MANY_REQUESTS,
    InternalError.code: HTTPStatus.INTERNAL_SERVER_ERROR,
    QueueFull.code: HTTPStatus.SERVICE_UNAVAILABLE,
    Unavailable.code: HTTPStatus.SERVICE_UNAVAILABLE,
}


def problem_document(error: NoguessError) -> Document:
    """The RFC's `type` is left out, because `code` tells problems apart."""
    # The message may quote what a user sent, at any length and with half a surrogate pair in it.
    detail = str(error).encode(errors="backslashreplace").decode()
    problem: Document = {
        "title": error.code.replace("_", " ").capitalize(),
        "status": _STATUS_BY_CODE.get(error.code, HTTPStatus.UNPROCESSABLE_ENTITY).value,
        "code": error.code,
        "detail": detail if len(detail) <= LONGEST_DETAIL else detail[:LONGEST_DETAIL] + "…",
    }
    if isinstance(error, InconsistentPosition):
        if error.cells is not None:
            problem["cells"] = [list(cell) for cell in error.cells]
        if error.feasible_mines is not None:
            problem["feasible_mines"] = [list(totals) for totals in error.feasible_mines]
    if isinstance(error, InconsistentRequest):
        problem |= {"position": error.request.position.rows, "mines": error.request.total}
    return problem


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, with its leading space. It is empty if no known word is near."""
    nearest = get_close_matches(word[:LONGEST_QUOTE].lower(), list(known), n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""
