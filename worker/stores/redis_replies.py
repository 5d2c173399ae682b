"""From what the scripts give to the store's records."""

from typing import Any

from noguess.problems import Unavailable
from worker.stores.interface import RECORD_VERSION, Order, QueueName, Status, Submitted, Work

_COUNT_PREFIX = "count:"


def hash_of(reply: list[Any]) -> dict[str, Any]:
    return {name.decode(): value for name, value in zip(reply[::2], reply[1::2], strict=True)}


def work_of(reply: list[Any]) -> Work:
    number, now, record = int(reply[0]), reply[1], hash_of(reply[2])
    if int(record["version"]) > RECORD_VERSION:
        raise Unavailable("This work was stored by a later release of noguess. Upgrade this process.")

    def seconds(name: str) -> float | None:
        return int(record[name]) / 1000 if name in record else None

    order = Order(
        queue=QueueName(record["queue"].decode()),
        kind=record["kind"].decode(),
        payload=record["payload"],
        fingerprint=record["fingerprint"].decode(),
        request_id=record["request_id"].decode(),
        keep_seconds=int(record["keep_seconds"]),
        total=int(record["total"]),
    )
    return Work(
        number=number,
        order=order,
        status=Status(record["status"].decode()),
        done=int(record["done"]),
        failed=int(record["failed"]),
        counts={
            name.removeprefix(_COUNT_PREFIX): int(value)
            for name, value in record.items()
            if name.startswith(_COUNT_PREFIX)
        },
        read_at=now / 1000,
        created_at=int(record["created_at"]) / 1000,
        started_at=seconds("started_at"),
        ended_at=seconds("ended_at"),
    )


def submitted_of(reply: list[Any] | None) -> Submitted | None:
    if reply is None:
        return None
    submission_id, reply_format, cancelled, work = reply
    return Submitted(submission_id.decode(), reply_format.decode(), bool(cancelled), work_of(work))
