"""Reads a body by what it holds. `curl -d` calls everything a form, so the content type is no guide."""

import re
from collections.abc import Callable, Container
from typing import Any
from urllib.parse import parse_qsl
from wsgiref.types import WSGIEnvironment

from flask import request
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import ClientDisconnected, HTTPException, RequestEntityTooLarge
from werkzeug.sansio import multipart
from werkzeug.wsgi import get_content_length

from noguess.parameters import Parameters, Upload, Values
from noguess.problems import TooLarge
from noguess.settings import the_limit
from service.api.context import current_service
from solver_core.errors import InvalidRequest
from solver_core.formats.decoding import decode_text
from solver_core.formats.json_text import BrokenJson, parse_json, unique
from solver_core.formats.mbf import is_binary
from solver_core.formats.mistakes import refuse_file_name, refuse_lost_symbols, refuse_other_files
from worker.threads import off_loop

MOST_PARAMETERS = 64
_SHORT_BODY = 4096
"""Bytes that take about a millisecond to read at worst. A longer body is read off the event loop."""
_ALSO_IN_REPLIES = {"code", "first_click", "mines", "legend"}
_FIRST_NAME = re.compile(r"(\w+)=")

Pairs = list[tuple[str, Any]]


def read_parameters(
    schema: Parameters, size_setting: str = "max_body", parse: Callable[[str], Any] = parse_json
) -> Values:
    """Gathers the request's parameters from its query string and its body, and checks them."""
    environ = request.environ
    method, length = environ["REQUEST_METHOD"].upper(), _declared_length(environ)
    pairs = _form_pairs(environ.get("QUERY_STRING", "").encode("latin-1"))
    if method != "POST" and length == 0:
        return schema.load(unique(pairs))

    def load(body: bytes) -> Values:
        in_body = _body_pairs(body, schema.fields, parse)
        if in_body and method != "POST":
            # Ignored, they would give another result than was meant; obeyed, a wrongly cached one.
            raise InvalidRequest(f"A {method} takes its parameters in the query string, not in a body.")
        return schema.load(unique(pairs + in_body))

    body = _read_body(size_setting, length)
    return load(body) if len(body) <= _SHORT_BODY else off_loop(load, body)


def has_short_body() -> bool:
    length = _declared_length(request.environ)
    return length is not None and length <= _SHORT_BODY


def _declared_length(environ: WSGIEnvironment) -> int | None:
    """None for a body that comes in chunks."""
    return None if "HTTP_TRANSFER_ENCODING" in environ else get_content_length(environ) or 0


def _read_body(size_setting: str, length: int | None) -> bytes:
    limit = getattr(current_service().settings, size_setting)
    body: bytes | None
    try:
        if length and length <= _SHORT_BODY:
            if len(body := request.environ["wsgi.input"].read(length)) < length:
                raise ClientDisconnected
        else:
            # Werkzeug cuts a chunked body off at its limit without a word. One byte more shows the excess.
            request.max_content_length = limit + 1
            body = request.get_data(cache=False)
    except RequestEntityTooLarge:
        body = None
    except (OSError, HTTPException, ParseException):
        raise InvalidRequest("The body was cut short or badly chunked; send it again.") from None
    if body is None or len(body) > limit:
        raise TooLarge(f"The body has too many bytes; {the_limit(size_setting, limit)}.")
    return body


def _form_pairs(form: bytes) -> Pairs:
    """The parameters of a query string, or of a body in the same form."""
    try:
        return parse_qsl(
            form.decode(), keep_blank_values=True, errors="strict", max_num_fields=MOST_PARAMETERS
        )
    except UnicodeDecodeError:
        raise InvalidRequest("The parameters are not UTF-8; percent-encode their UTF-8 bytes.") from None
    except ValueError:
        raise InvalidRequest(f"There are over {MOST_PARAMETERS} parameters.") from None


def _body_pairs(body: bytes, names: Container[str], parse: Callable[[str], Any]) -> Pairs:
    """The parameters in a body. `names` are the route's: with `board` among them, a body may be just that."""
    boundary = request.mimetype_params.get("boundary") if body.startswith((b"--", b"\r\n--")) else None
    if boundary:
        return _multipart_pairs(body, boundary, names, parse)
    return _content_pairs(Upload(body), names, parse)


def _content_pairs(upload: Upload, names: Container[str], parse: Callable[[str], Any]) -> Pairs:
    takes_board = "board" in names
    text = decode_text(upload.content)
    opening = text.lstrip()[:1]
    if opening == "{":
        try:
            members = parse(text)
        except BrokenJson:
            # The first byte of an MBF file is its width, and 123 is a brace.
            if takes_board and is_binary(upload.content):
                return [("board", upload)]
            refuse_other_files(upload.content)
            raise
        if takes_board and _is_reply(members, names):
            return [("board", upload)]
        _check_encoding(upload.content, text)
        return list(members.items())
    # Only a batch may be longer, and it is JSON.
    if len(text) <= current_service().settings.max_body and _is_form(text.strip(), names):
        _check_encoding(upload.content, text)
        return _form_pairs(text.strip().encode())
    if takes_board and upload.content:
        return [("board", upload)]
    if opening:
        refuse_other_files(upload.content)
        refuse_file_name(text)
        raise InvalidRequest("The body must be a JSON object, or name=value pairs as in a query string.")
    return []


def _check_encoding(content: bytes, text: str) -> None:
    """A byte that could not be decoded may pass for a space in a board, but it would change a seed."""
    if text.count("\ufffd") > content.count("\ufffd".encode()):
        if "seed" in text:
            raise InvalidRequest("The body is not UTF-8, so its seed cannot be read. Send it as UTF-8.")
        refuse_lost_symbols(content)


def _is_reply(members: dict[str, Any], names: Container[str]) -> bool:
    """One route's reply may be piped into another. A request must not pass for one, and lose its options."""
    if any(name in names for name in members.keys() - _ALSO_IN_REPLIES):
        return False
    return {"width", "height"} <= members.keys() or {"id", "result"} <= members.keys()


def _is_form(text: str, names: Container[str]) -> bool:
    first = _FIRST_NAME.match(text)
    if first is None or "board" not in names:
        return first is not None
    # `b=0403&m=210` is a layout, and `mines=10` on a line of its own is a title.
    return "board=" in text or (first[1] in names and "\n" not in text)


def _multipart_pairs(body: bytes, boundary: str, names: Container[str], parse: Callable[[str], Any]) -> Pairs:
    pairs: Pairs = []
    for part, content in _parts(body, boundary):
        if isinstance(part, multipart.File):
            pairs += _content_pairs(Upload(content, part.filename), names, parse)
        elif part.name == "board":
            pairs.append((part.name, Upload(content)))
        else:
            _check_encoding(content, f"{part.name}={(text := decode_text(content))}")
            pairs.append((part.name or "", text))
    return pairs


def _parts(body: bytes, boundary: str) -> list[tuple[multipart.Field | multipart.File, bytes]]:
    """Werkzeug's form parser would take every field for UTF-8, so this uses the decoder beneath it."""
    decoder = multipart.MultipartDecoder(boundary.encode("latin-1", "replace"), max_parts=MOST_PARAMETERS)
    parts: list[tuple[multipart.Field | multipart.File, list[bytes]]] = []
    try:
        decoder.receive_data(body)
        decoder.receive_data(None)
        while not isinstance(event := decoder.next_event(), multipart.Epilogue):
            if isinstance(event, multipart.Field | multipart.File):
                parts.append((event, []))
            elif isinstance(event, multipart.Data):
                parts[-1][1].append(event.data)
    except (ValueError, HTTPException):
        raise InvalidRequest("The multipart body is damaged, or has too many parts.") from None
    return [(part, b"".join(pieces)) for part, pieces in parts]
