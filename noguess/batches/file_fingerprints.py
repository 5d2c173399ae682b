"""The fingerprint in the note of an `--output` file, which says which batch the file belongs to.

A Parquet file has no other proof, and keeps its note for good. So these are part of the stored format.
"""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

from noguess.batches.seeded_plan import SeededPlan
from noguess.payloads import encode_payload
from noguess.schemas.parameters import Values


def seeded_fingerprint(plan: SeededPlan[Any]) -> str:
    """A longer batch from the same seed begins with the same lines, so the count is left out."""
    return blake2b(plan.payload()).hexdigest()


def list_fingerprint(kind: str, options: Values, items: Iterable[str | Values]) -> str:
    """An item is the text that the input had for it, or else the request that holds its whole file."""
    digest = blake2b(b"" if kind == "solve" else kind.encode())
    digest.update(repr(sorted(options.items())).encode())
    for item in items:
        digest.update(encode_payload(item))
    return digest.hexdigest()
