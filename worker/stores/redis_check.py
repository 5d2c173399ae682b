"""Checks that a Redis can run work, by taking a trial job through it under a prefix of its own."""

import secrets
from contextlib import closing, suppress
from dataclasses import replace

import redis
from rq import Queue
from rq.serializers import JSONSerializer

from noguess.batches.plan import Chunk
from noguess.problems import Unavailable
from noguess.settings import InvalidSetting, Settings
from worker.stores.connections import connect
from worker.stores.interface import ClaimScope, LeaseTiming, QueueName, Submission, WorkOrder
from worker.stores.redis_store import RedisStore
from worker.stores.script_client import ScriptClient
from worker.stores.tickets import rq_name

_NAME = "trial"
_KEYS_LEFT = ("numbers", "counters", "workers", *(f"rota:{scope}:turns" for scope in ClaimScope))


def check_redis(settings: Settings) -> bool:
    """Raises `InvalidSetting` if it cannot serve. Gives False if it is down or full, for now."""
    try:
        with closing(RedisStore(settings)) as store:
            store.capacity().require_safe()
            _run_a_job(
                replace(settings, redis_prefix=f"{settings.redis_prefix}:{_NAME}-{secrets.token_hex(4)}")
            )
            store.games.recount()
    except Unavailable as error:
        cause = error.__cause__
        if _is_temporary(cause):
            return False
        if isinstance(cause, redis.ReadOnlyError) or "READONLY" in str(cause):
            raise InvalidSetting("This Redis is a replica. Give the URL of its primary.") from None
        raise InvalidSetting(
            f"{error} noguess needs Redis 6.2 or later, set up as in docs/redis.md."
            + (f" Redis said: {cause}" if cause else "")
        ) from None
    return True


def _is_temporary(cause: BaseException | None) -> bool:
    if isinstance(cause, redis.ConnectionError | redis.TimeoutError | redis.OutOfMemoryError):
        return not isinstance(cause, redis.AuthenticationError)
    return any(words in str(cause) for words in ("OOM command", "MISCONF", "BUSY", "NOREPLICAS"))


def _run_a_job(settings: Settings) -> None:
    assert settings.redis_url
    client = connect(settings.redis_url, settings.redis_timeout)
    scripts = ScriptClient(client, settings.redis_prefix)
    queues = [
        Queue(rq_name(settings.redis_prefix, name), client, serializer=JSONSerializer) for name in QueueName
    ]
    with closing(RedisStore(settings, client)) as store:
        try:
            # RQ is called directly, because the store ignores a ticket that fails to be issued.
            with scripts.calling():
                scripts.tickets.issue(QueueName.JOBS, f"{_NAME}-{secrets.token_hex(8)}", 0, _NAME, False)
                if taken := Queue.dequeue_any(queues, 1, client, serializer=JSONSerializer):
                    taken[0].delete()
                client.wait(0, 1)  # The end of a game needs this command.
            order = WorkOrder(QueueName.JOBS, _NAME, b"", _NAME, 0)
            store.submit(Submission(id=_NAME, order=order, queue_limit=1, result_bytes=0))
            if lease := store.claim(_NAME):
                store.finish(lease, Chunk(size=1, data=_NAME.encode()), LeaseTiming())
            if not (taken and lease and store.chunk_from(lease.work, 0)):
                raise Unavailable("Redis lost a trial job.")
            store.free(_NAME)
            store.count_workers()
        finally:
            with suppress(redis.RedisError):
                client.delete(*map(scripts.key, _KEYS_LEFT))
                for queue in queues:
                    queue.delete()
