"""A blueprint on which one decorator adds a route, reads its parameters and describes it in the spec."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, TypeVar

from flask import Blueprint, Response

from noguess.parameters import Parameters
from service.api.bodies import read_parameters
from service.api.entries import Entry, parameter_entries

View = TypeVar("View", bound=Callable[..., Response])


class Routes(Blueprint):
    def __init__(self, name: str, description: str, *, is_open: bool = False, **options: Any) -> None:
        """Routes that are open need no API key, and have no rate limit."""
        super().__init__(name, __name__, **options)
        self.description = description
        self.is_open = is_open
        self.entries: list[tuple[str, str, Entry]] = []
        """The rule, the method and the spec's entry of each route."""

    def add(
        self,
        method: str,
        rule: str,
        *,
        takes: type[Parameters] | None = None,
        read: Callable[[Parameters], Any] = read_parameters,
        headers: Iterable[Entry] = (),
        replies: Mapping[int, Entry],
        problems: Iterable[int] = (),
    ) -> Callable[[View], View]:
        """The view gets the values of `takes` first. Its name and docstring go into the spec."""
        schema = takes() if takes else None
        implied = {401: not self.is_open, 413: method == "POST", 422: bool(takes), 429: not self.is_open}
        statuses = [*problems, *(status for status, applies in implied.items() if applies)]
        responses = {status: f"Problem{status}" for status in statuses} | dict(replies)

        def register(view: View) -> View:
            @wraps(view)
            def read_and_call(**path: str) -> Response:
                return view(**path) if schema is None else view(read(schema), **path)

            self.add_url_rule(rule, view_func=read_and_call, methods=[method])
            summary, _, description = (inspect.getdoc(view) or "").partition("\n\n")
            entry = {
                "summary": summary,
                **({"description": description} if description else {}),
                "tags": [self.name],
                "operationId": view.__name__,
                **parameter_entries(method, takes, headers),
                "responses": dict(sorted(responses.items())),
                **({"security": []} if self.is_open else {}),
            }
            self.entries.append((rule, method, entry))
            return view

        return register
