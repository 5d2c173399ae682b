"""A blueprint on which one decorator routes an operation, reads its parameters and describes it."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import TypeVar

from flask import Response
from flask_smorest import Blueprint

from service.guards import OPEN_BLUEPRINTS
from service.openapi.replies import BINARY, TEXT, Entry
from service.openapi.shapes import STRING
from service.reading.parameters import Parameters
from service.rendering import JSON

View = TypeVar("View", bound=Callable[..., Response])


class Resource(Blueprint):  # type: ignore[misc]
    def operation(
        self,
        method: str,
        rule: str,
        *,
        takes: type[Parameters] | None = None,
        headers: Iterable[Entry] = (),
        replies: Mapping[int, Entry],
        problems: Iterable[int] = (),
    ) -> Callable[[View], View]:
        """The view gets the values of `takes` first. Its name and docstring go into the spec."""
        schema = takes() if takes else None
        is_open = self.name in OPEN_BLUEPRINTS
        implied = {401: not is_open, 413: method == "POST", 422: takes is not None, 429: not is_open}
        statuses = [*problems, *(status for status, applies in implied.items() if applies)]
        responses = {status: f"Problem{status}" for status in statuses} | dict(replies)
        entry: Entry = {"parameters": list(headers), "responses": dict(sorted(responses.items()))}
        if takes is not None:
            _describe_parameters(entry, takes, method)
        if is_open:
            entry["security"] = []

        def register(view: View) -> View:
            @wraps(view)
            def read_and_call(**path: str) -> Response:
                return view(**path) if schema is None else view(schema.read_request(), **path)

            read_and_call._apidoc = {"manual_doc": {"operationId": view.__name__, **entry}}  # type: ignore[attr-defined]
            self.add_url_rule(rule, view_func=read_and_call, methods=[method])
            return view

        return register


def _describe_parameters(entry: Entry, takes: type[Parameters], method: str) -> None:
    if method != "POST":
        entry["parameters"].insert(0, {"in": "query", "schema": takes()})
        return
    content: Entry = {JSON: {"schema": takes}}
    if "board" in takes().fields:
        entry["parameters"].insert(0, {"in": "query", "schema": takes(exclude=["board"])})
        upload = {"type": "object", "properties": {"board": STRING | {"format": "binary"}}}
        content |= {TEXT: {"schema": STRING}, BINARY: {}, "multipart/form-data": {"schema": upload}}
    entry["requestBody"] = {"required": True, "content": content}
