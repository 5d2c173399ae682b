"""Gathers a request's parameters from its query string and its body, and checks them against a schema."""

from collections.abc import Mapping
from typing import Any

from flask import request
from marshmallow import Schema, ValidationError

from noguess.problems import suggestion
from noguess.settings import Settings
from service.context import current_service
from service.reading.bodies import Pairs, body_pairs, form_pairs, read_bytes
from service.reading.json_text import unique
from solver_core.errors import InvalidRequest
from solver_core.formats.mistakes import quoted

Values = dict[str, Any]
"""The parameters that were given, by name."""


class Parameters(Schema):
    """The parameters of a route."""

    def read_request(self) -> Values:
        pairs = form_pairs(request.query_string)
        if request.method == "POST":
            pairs += self.read_body(current_service().settings)
        elif _has_body() and self.read_body(current_service().settings):
            # Ignored, they would give another result than was meant; obeyed, a wrongly cached one.
            raise InvalidRequest(
                f"A {request.method} takes its parameters in the query string, not in a body."
            )
        return self.check(unique(pairs))

    def read_body(self, settings: Settings) -> Pairs:
        return body_pairs(read_bytes("max_body", settings.max_body), self.fields)

    def check(self, given: Mapping[str, Any]) -> Values:
        """As `load`, which costs more than an expert board because it visits the fields not given too.

        A null counts as left out.
        """
        values, complaints = {}, []
        for name, value in given.items():
            if name not in self.fields:
                advice = suggestion(name, self.fields) or f" Known here: {', '.join(self.fields) or 'none'}."
                raise InvalidRequest(f"Unknown parameter {quoted(name)}.{advice}")
            try:
                if value is not None:
                    values[name] = self.fields[name].deserialize(value)
            except ValidationError as error:
                complaints.append(f"{name} {' '.join(error.messages)}")
        for name, field in self.fields.items():
            if field.required and given.get(name) is None:
                complaints.append(f"{name} {field.error_messages['required']}")
        if complaints:
            raise InvalidRequest(" ".join(complaints))
        return values


def _has_body() -> bool:
    return bool(request.environ.get("CONTENT_LENGTH")) or "HTTP_TRANSFER_ENCODING" in request.environ
