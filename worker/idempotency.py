"""A caller's `Idempotency-Key`, by which a batch or a game that it has created is found again."""

from hashlib import blake2b
from typing import NamedTuple


class IdempotencyKey(NamedTuple):
    text: str
    """It begins with its caller's name."""
    other_forms: tuple[str, ...] = ()
    """Spellings that stored records may have. A record under one counts only if the same caller stored it."""


def hashed_key(text: str) -> str:
    """A key is stored as a digest, because it may be a secret and may have any length."""
    return blake2b(text.encode(errors="surrogatepass"), digest_size=20).hexdigest()
