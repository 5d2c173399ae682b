"""To bound the process's memory, large pictures and graphs take turns, and wait for theirs on disk."""

from contextlib import ExitStack, suppress
from http import HTTPStatus
from math import ceil
from threading import Thread

import orjson
from flask import Response, after_this_request

from service.api.callers import current_caller
from service.api.context import Service, current_service
from service.api.fair_semaphore import SHARE
from solver_core.errors import NoguessError
from worker.waiting import Caller


def await_turn(size: int, limit: int) -> None:
    """The turn lasts as long as the request, and a while longer if the store then still has the body."""
    service, caller, turn = current_service(), current_caller(), ExitStack()
    turn.enter_context(service.large_bodies.acquire(caller, ceil(SHARE * size / limit)))

    @after_this_request
    def end_turn(response: Response) -> Response:
        if response.status_code == HTTPStatus.ACCEPTED:
            job_id = orjson.loads(response.get_data())["id"]
            Thread(target=_end_with_job, args=[turn, service, job_id, caller.name], daemon=True).start()
        else:
            turn.close()
        return response


def _end_with_job(turn: ExitStack, service: Service, job_id: str, caller_name: str) -> None:
    with turn, suppress(NoguessError):
        service.backend.job(job_id, service.settings.default_wait, Caller(caller_name))
