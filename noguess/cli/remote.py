"""Has a service run a batch, and follows its results through restarts and lost connections."""

import time
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from noguess.batches.plan import line_start
from noguess.batches.results_file import new_key
from noguess.cli.exits import Exit, Failure
from noguess.payloads import encode_payload
from noguess.problems import KeyReused

_CONNECT_SECONDS = 5
_READ_SECONDS = 180
_PATIENCE_SECONDS = 60
"""How long connections may keep breaking with no new line. It also limits a `Retry-After`."""
_PAUSE_SECONDS = 0.5
_BLOCK_BYTES = 65536
_STOPPED = ("cancelled", "failed")

_RETRY = Retry(
    total=_PATIENCE_SECONDS + 1,  # The first comes at once, and the rest a second apart.
    backoff_factor=1,
    backoff_max=1,
    status_forcelist=(HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE),
    retry_after_max=_PATIENCE_SECONDS,
    raise_on_status=False,
    read=False,  # `Retry` counts tries and not seconds, so it would wait hours for a silent service.
)
"""For reading an accepted batch. Submitting and cancelling are tried once, so a wrong address fails fast."""


class RemoteBatch:
    def __init__(self, url: str, api_key: str | None, body: dict[str, Any], key: str) -> None:
        """The same `key` finds the same batch again, for as long as the service keeps it."""
        self._url = (url if "://" in url else f"http://{url}").rstrip("/") + "/v1/batches"
        self._headers = (
            {"Authorization": b"Bearer " + api_key.strip().encode(errors="replace")} if api_key else {}
        )
        try:
            response = self._submit(body, key)
            # After an upgrade, a service may no longer take a key's request for the same one.
            is_stale = _json_object(response).get("detail") == str(KeyReused())
            if is_stale or self._batch(response)["status"] in _STOPPED:
                response = self._submit(body, new_key())
        except (requests.ConnectionError, requests.Timeout):
            raise self._no_answer() from None
        except (requests.RequestException, ValueError) as error:
            # The error's own text could quote the key.
            raise Failure(f"Check --url and --api-key: {type(error).__name__}.", Exit.INVALID) from None
        self._path = f"/{self._batch(response)['id']}"

    def _submit(self, body: dict[str, Any], key: str) -> requests.Response:
        headers = {"Idempotency-Key": key, "Content-Type": "application/json"}
        return self._call("POST", "", data=encode_payload(body), headers=headers)

    def lines(self, items: range) -> Iterator[bytes]:
        """Where a stream breaks off, it asks for another from the next line on."""
        index, deadline = items.start, time.monotonic() + _PATIENCE_SECONDS
        while index < items.stop:
            try:
                for line in self._stream(index):
                    if not line.startswith(line_start(index)):
                        raise Failure(f"{self._url} sent a line that is not result {index}.")
                    yield line
                    index, deadline = index + 1, time.monotonic() + _PATIENCE_SECONDS
                if index < items.stop:
                    self._check_running()
                    deadline = time.monotonic() + _PATIENCE_SECONDS
            except (requests.RequestException, ValueError):
                if time.monotonic() > deadline:
                    raise self._no_answer() from None
            if index < items.stop:
                time.sleep(_PAUSE_SECONDS)

    def cancel(self) -> None:
        with suppress(Failure, requests.RequestException, ValueError):
            self._call("DELETE", self._path, timeout=1)

    def _stream(self, offset: int) -> Iterator[bytes]:
        """Whole lines only: a cut one is asked for again."""
        with self._call("GET", f"{self._path}/results", params={"offset": offset}, stream=True) as response:
            _check_status(response)
            pieces: list[bytes] = []  # Joined only at a line's end, as one line may be many blocks.
            for block in response.iter_content(_BLOCK_BYTES):
                pieces.append(block)
                if b"\n" in block:
                    *lines, rest = b"".join(pieces).split(b"\n")
                    pieces = [rest]
                    yield from (line + b"\n" for line in lines)

    def _check_running(self) -> None:
        status = self._batch(self._call("GET", self._path))["status"]
        if status in _STOPPED:
            raise Failure(f"The batch has stopped at the service: its status is {status}.")

    def _batch(self, response: requests.Response) -> dict[str, Any]:
        _check_status(response)
        batch = _json_object(response)
        if not {"id", "status"} <= batch.keys():
            raise Failure(f"{self._url} does not answer like a noguess service.")
        return batch

    def _call(self, method: str, path: str, **options: Any) -> requests.Response:
        options.setdefault("timeout", (_CONNECT_SECONDS, _READ_SECONDS))
        options["headers"] = self._headers | options.get("headers", {})
        with requests.Session() as session:
            for scheme in ("http://", "https://") if method == "GET" else ():
                session.mount(scheme, HTTPAdapter(max_retries=_RETRY))
            return session.request(method, self._url + path, hooks={"response": _check_redirect}, **options)

    def _no_answer(self) -> Failure:
        return Failure(f"No answer from {self._url}; is the service running there?")


def _check_status(response: requests.Response) -> None:
    if response.ok:
        return
    problem = _json_object(response)
    detail = f"The service answered {response.status_code}: {problem.get('detail', response.reason)}"
    if response.status_code == HTTPStatus.UNAUTHORIZED:
        detail = "The service wants an API key that it knows: give --api-key, or set NOGUESS_API_KEY."
    raise Failure.of_problem(str(problem.get("code")), detail)


def _check_redirect(response: requests.Response, **_: Any) -> None:
    """After any redirect but 307 and 308, `requests` would send a GET with no body in the request's place."""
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
