"""Identifies the caller, for its share of the service, for what it has created, and for idempotency keys."""

from typing import cast

from flask import request
from werkzeug.http import unquote_header_value

from noguess.games.hosted import KEYLESS
from service.api.api_keys import API_KEY, ApiKey
from service.api.context import current_service
from worker.idempotency import IdempotencyKey, hashed_key
from worker.waiting import ANYONE, Caller


def api_key() -> ApiKey | None:
    return cast(ApiKey | None, request.environ.get(API_KEY))


def has_full_key() -> bool:
    return (key := api_key()) is not None and not key.only_monitors


def current_caller() -> Caller:
    """Its API key tells who a caller is, or else its address."""
    has_hung_up = getattr(request.environ.get("gunicorn.socket"), "has_hung_up", ANYONE.has_hung_up)
    if (key := api_key()) and not key.only_monitors:
        return Caller(key.name, has_hung_up, key.aliases)
    return Caller(request.remote_addr or "local", has_hung_up)


def creator_name() -> str:
    """The name under which a caller owns its games and idempotency keys.

    With no API key it also covers the forwarding headers that are not trusted. Those may be false, so limits
    ignore them. But they can only split one address into several names, so they are safe to use here.
    """
    if has_full_key():
        return current_caller().name
    hops, headers = current_service().settings.trusted_proxies, request.headers
    if hops:
        claims = [hop.strip() for hop in headers.get("X-Forwarded-For", "").split(",")[:-hops]]
    else:
        claims = [headers.get(name, "") for name in ("X-Forwarded-For", "X-Real-IP", "Forwarded")]
    return KEYLESS + hashed_key("\n".join([current_caller().name, *claims]))[:16]


def is_creator(name: str) -> bool:
    caller = current_caller()
    return caller.is_called(name) if has_full_key() else name in (creator_name(), KEYLESS + caller.name)


def idempotency_key() -> IdempotencyKey | None:
    if not (sent := request.headers.get("Idempotency-Key")):
        return None
    key, caller = unquote_header_value(sent), current_caller()
    text = f"{creator_name()}:{key}"
    # Stored records may have the key with its quotes, and under an alias or, with no API key, under no name.
    names = [caller.name, *caller.aliases] if has_full_key() else [""]
    forms = dict.fromkeys(f"{name}:{form}" for name in names for form in (key, sent))
    return IdempotencyKey(text, tuple(form for form in forms if form != text))
