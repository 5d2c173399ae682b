"""Has a service run a batch, and follows its results through restarts and lost connections."""

import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import requests

from noguess.cli.exits import Exit, Failure
from noguess.tasks import encode_payload

_CONNECT_SECONDS = 5
_READ_SECONDS = 180
_PATIENCE_SECONDS = 60
"""How long an accepted batch may give no new line because of faults."""
_PAUSE_SECONDS = 0.5
_BLOCK_BYTES = 65536
_PASSING = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE)
_STOPPED = ("cancelled", "failed")


class _Busy(Failure):
    """A fault that may pass."""

    def __init__(self, message: str, retry_after: str = "") -> None:
        super().__init__(message)
        self.pause = min(int(retry_after), _PATIENCE_SECONDS) if retry_after.isdecimal() else _PAUSE_SECONDS


class RemoteBatch:
    def __init__(self, url: str, api_key: str | None, body: dict[str, Any], key: str) -> None:
        """The same `key` finds the same batch again, for as long as the service keeps it."""
        self._url = (url if "://" in url else f"http://{url}").rstrip("/") + "/v1/batches"
        self._headers = (
            {"Authorization": b"Bearer " + api_key.strip().encode(errors="replace")} if api_key else {}
        )
        batch = self._submit(body, key)
        if batch["status"] in _STOPPED:
            batch = self._submit(body, secrets.token_hex(16))
        self._path = f"/{batch['id']}"

    def _submit(self, body: dict[str, Any], key: str) -> dict[str, Any]:
        headers = {"Idempotency-Key": key, "Content-Type": "application/json"}
        return self._batch(self._call("POST", "", data=encode_payload(body), headers=headers))

    def lines(self, items: range) -> Iterator[bytes]:
        index, deadline = items.start, time.monotonic() + _PATIENCE_SECONDS
        while index < items.stop:
            try:
                for line in self._stream(index):
                    if not line.startswith(b'{"index":%d,' % index):
                        raise Failure(f"{self._url} sent a line that is not result {index}.")
                    yield line
                    index, deadline = index + 1, time.monotonic() + _PATIENCE_SECONDS
                if index < items.stop:
                    self._check_running()
                    deadline = time.monotonic() + _PATIENCE_SECONDS
                    time.sleep(_PAUSE_SECONDS)
            except _Busy as fault:
                if time.monotonic() > deadline:
                    raise
                time.sleep(fault.pause)

    def cancel(self) -> None:
        with suppress(Failure):
            self._call("DELETE", self._path, timeout=1)

    def _stream(self, offset: int) -> Iterator[bytes]:
        """Whole lines only: a cut one is asked for again."""
        with self._call("GET", f"{self._path}/results", params={"offset": offset}, stream=True) as response:
            rest = b""
            try:
                for block in response.iter_content(_BLOCK_BYTES):
                    *lines, rest = (rest + block).split(b"\n")
                    yield from (line + b"\n" for line in lines)
            except requests.RequestException:
                raise _Busy(f"The connection to {self._url} was lost.") from None

    def _check_running(self) -> None:
        status = self._batch(self._call("GET", self._path))["status"]
        if status in _STOPPED:
            raise Failure(f"The batch has stopped at the service: its status is {status}.")

    def _batch(self, response: requests.Response) -> dict[str, Any]:
        batch = _json_object(response)
        if not {"id", "status"} <= batch.keys():
            raise Failure(f"{self._url} does not answer like a noguess service.")
        return batch

    def _call(self, method: str, path: str, **options: Any) -> requests.Response:
        options.setdefault("timeout", (_CONNECT_SECONDS, _READ_SECONDS))
        options["headers"] = self._headers | options.get("headers", {})
        try:
            response = requests.request(
                method, self._url + path, hooks={"response": _check_redirect}, **options
            )
        except (requests.ConnectionError, requests.Timeout):
            raise _Busy(f"No answer from {self._url}; is the service running there?") from None
        except (requests.RequestException, ValueError) as error:
            # The error's own text could quote the key.
            raise Failure(f"Check --url and --api-key: {type(error).__name__}.", Exit.INVALID) from None
        if response.ok:
            return response
        problem = _json_object(response)
        detail = f"The service answered {response.status_code}: {problem.get('detail', response.reason)}"
        if response.status_code in _PASSING:
            raise _Busy(detail, response.headers.get("Retry-After", ""))
        if response.status_code == HTTPStatus.UNAUTHORIZED:
            detail = "The service wants an API key that it knows: give --api-key, or set NOGUESS_API_KEY."
        raise Failure.of_problem(str(problem.get("code")), detail)


def _check_redirect(response: requests.Response, **_: Any) -> None:
    """After any other than these two, `requests` would send a GET with no body in the request's place."""
    keeps_method = response.status_code in (HTTPStatus.TEMPORARY_REDIRECT, HTTPStatus.PERMANENT_REDIRECT)
    if response.is_redirect and response.request.method != "GET" and not keeps_method:
        raise Failure(
            f"The request was redirected to {response.headers['Location']!r}, which would lose its "
            "parameters. Give --url the address that the service has now.",
            Exit.INVALID,
        )


def _json_object(response: requests.Response) -> dict[str, Any]:
    try:
        value = response.json()
    except requests.RequestException:
        return {}
    return value if isinstance(value, dict) else {}
