"""The fingerprint in the note of an `--output` file, which says which batch the file belongs to.

A Parquet file has no other proof, and keeps its note for good. So every name and its order here are part of
the stored format. They do not follow a plan's payload or fingerprint, which may change.
"""

from collections.abc import Iterable
from hashlib import blake2b

from noguess.batches.boards import GeneratePlan
from noguess.batches.labelled_positions import LabelledPositionsPlan
from noguess.schemas.parameters import Values, without_nulls
from noguess.tasks import encode_payload, fields_of

_DEAL = "width height mines seed first_click strategy"
_OF_BOARDS = f"{_DEAL} rng method min_logic max_logic min_3bv max_3bv version"
_OF_BOARDS_IF_SET = "mask difficulty min_rating max_rating pattern"
_OF_POSITIONS = f"{_DEAL} policy keep"
_COVERED = {*f"{_OF_BOARDS} {_OF_BOARDS_IF_SET} {_OF_POSITIONS} preset rate min_opened split".split()}


def seeded_fingerprint(plan: GeneratePlan | LabelledPositionsPlan, options: Values) -> str:
    """A longer batch from the same seed begins with the same lines, so the count is left out.

    Of the `options` that made the plan, any that this module does not name are added as they were given.
    """
    if isinstance(plan, GeneratePlan):
        terms = fields_of(plan.request, _OF_BOARDS)
        optional = fields_of(plan.request, _OF_BOARDS_IF_SET) | {"rate": plan.request.rate or None}
    else:
        # The versions differ only in the default of `min_opened`, so all are written as version 1.
        terms, least = fields_of(plan.request, _OF_POSITIONS) | {"version": 1}, plan.request.min_opened
        optional = {"min_opened": least if least > 1 else None, "split": plan.request.split}
    others = {name: options[name] for name in sorted(options.keys() - _COVERED)}
    return blake2b(encode_payload(terms | without_nulls(optional) | others)).hexdigest()


def list_fingerprint(kind: str, options: Values, items: Iterable[str | Values]) -> str:
    """An item is the text that the input had for it, or else the request that holds its whole file."""
    digest = blake2b(b"" if kind == "solve" else kind.encode())
    digest.update(repr(sorted(options.items())).encode())
    for item in items:
        digest.update(encode_payload(item))
    return digest.hexdigest()
