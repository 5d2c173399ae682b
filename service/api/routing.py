"""A blueprint on which one decorator adds a route, reads its parameters and keeps its description."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from flask import Blueprint, Response

from noguess.schemas.parameters import Parameters, Values
from service.api.bodies.parameters import read_parameters
from service.api.describing import SpecPart

View = TypeVar("View", bound=Callable[..., Response])


class Route(NamedTuple):
    method: str
    rule: str
    view: Callable[..., Response]
    takes: type[Parameters] | None
    parts: tuple[SpecPart, ...]
    needs_key: bool


class Routes(Blueprint):
    def __init__(self, name: str, description: str, *, is_open: bool = False, **options: Any) -> None:
        """Routes that are open need no API key, and have no rate limit."""
        super().__init__(name, __name__, **options)
        self.description, self.is_open = description, is_open
        self.described: list[Route] = []
        self.keyless: set[str | None] = set()
        """The endpoints that the guards let through with no API key."""

    def add(
        self,
        request_line: str,
        takes: type[Parameters] | None,
        *parts: SpecPart,
        read: Callable[[Parameters], Values] = read_parameters,
        needs_key: bool = True,
    ) -> Callable[[View], View]:
        """The view gets the values of `takes` first. Its name and docstring go into the spec."""
        method, rule = request_line.split()
        schema = takes() if takes else None

        def register(view: View) -> View:
            @wraps(view)
            def read_and_call(**path: str) -> Response:
                return view(**path) if schema is None else view(read(schema), **path)

            self.add_url_rule(rule, view_func=read_and_call, methods=[method])
            self.described.append(Route(method, rule, view, takes, parts, needs_key and not self.is_open))
            if not needs_key:
                self.keyless.add(f"{self.name}.{view.__name__}")
            return view

        return register
