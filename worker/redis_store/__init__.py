"""The store on Redis. Each change of state is one Lua script; scripts/keys.lua explains the keys."""

from worker.redis_store.store import RedisStore

__all__ = ["RedisStore"]
