"""The queue itself, through RQ's public API. A *ticket* is an RQ job that lets a worker claim one lease.

Work with pending items has one ticket, which names it. When it is another caller's turn, the worker leases
that caller's work instead, and both get new tickets. The scripts say what to issue or withdraw. That is not
atomic, and need not be: the clean-up replaces a ticket that is missing, and a spare finds no items.
"""

from redis import Redis
from rq import Queue, Worker, get_current_job
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.worker import WorkerStatus

from worker.stores.interface import QueueName, WorkerStats

OUR_WORKERS = "noguess-"
"""The prefix of a `noguess worker`'s name in RQ, which tells it from a stock worker."""

_FUNCTION = "worker.rq_worker.run_ticket"
_KEEP_SECONDS = 3600
"""For a ticket that failed, or that a worker took and never ran."""
_TERMS = {"job_timeout": -1, "result_ttl": 0, "failure_ttl": _KEEP_SECONDS}  # Budgets bound a job, not time.


class _ListedWorker(Worker):
    connection_timeout = 0  # Otherwise listing workers lengthens the connection's timeout to minutes.


def rq_name(prefix: str, queue: QueueName) -> str:
    return f"{prefix}-{queue}"


def prefix_in(rq_queue_name: str) -> str:
    return rq_queue_name.rpartition("-")[0]


class Tickets:
    def __init__(self, client: Redis, prefix: str) -> None:
        self._client = client
        self._queues = {
            name.value: Queue(rq_name(prefix, name), client, serializer=JSONSerializer) for name in QueueName
        }

    def issue(self, queue: str, ticket: str, work: int, kind: str, at_front: bool) -> None:
        terms = {"job_id": ticket, "description": f"{kind} {work}", "at_front": at_front}
        self._queues[queue].enqueue(_FUNCTION, work, **terms, **_TERMS)

    def withdraw(self, queue: str, ticket: str) -> None:
        if (running := get_current_job()) and running.id == ticket:
            return
        if not self._queues[queue].remove(ticket):
            Job(ticket, self._client).cleanup(ttl=_KEEP_SECONDS)  # A worker has it, and may have died.
        elif job := self._queues[queue].fetch_job(ticket):
            job.delete()

    def queued_if_fewer(self, queue: str, expected: int) -> list[str] | None:
        """The tickets in a queue, or None if it has as many as it should."""
        return self._queues[queue].get_job_ids() if self._queues[queue].count < expected else None

    def stock_workers(self) -> list[WorkerStats]:
        """Plain `rq worker` processes on our queues. While they are idle, only RQ hears from them."""
        keys = {key for queue in self._queues.values() for key in Worker.all_keys(queue=queue)}
        ours = Worker.redis_worker_namespace_prefix + OUR_WORKERS
        found = (_ListedWorker.find_by_key(key, self._client) for key in keys if not key.startswith(ours))
        return [WorkerStats(each.name, each.get_state() == WorkerStatus.BUSY) for each in found if each]
