"""What `noguess batch` is asked for: the `Plan` to run, and the same as a request to a service."""

import json
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from noguess.batches.file_fingerprints import list_fingerprint, seeded_fingerprint
from noguess.batches.item_ids import echoed_id
from noguess.batches.list_plan import ListPlan, encode_item
from noguess.batches.packs import PACK_SEED, seeded_request
from noguess.batches.plan import Share
from noguess.batches.seeded_plan import SeededPlan
from noguess.schemas.inputs import json_object_in, with_request_unpacked
from noguess.schemas.parameters import Upload, Values
from noguess.settings import Settings
from solver_core.errors import InvalidRequest
from solver_core.formats.text.json_text import parse_json


@dataclass(frozen=True)
class SeededRequest:
    """A number of boards or labelled positions, from one seed."""

    plan: SeededPlan[Any]
    options: Values

    def body(self) -> Values:
        # With the version, because a service of another release may have another default.
        version = self.plan.parameters.fields["version"].metadata["default"]
        parameters = {"version": version, **self.options, "seed": self.plan.seed}
        return {self.plan.kind: parameters, "count": self.plan.count}

    def fingerprint(self) -> str:
        return seeded_fingerprint(self.plan)

    def share(self, indexes: range, settings: Settings) -> Share:
        return Share(indexes)


@dataclass(frozen=True)
class ListRequest:
    """The items in some files, and the options that apply to them all."""

    plan: ListPlan
    """It has no pages: each process reads the items of its own share, so that reading uses every core."""
    options: Values
    sources: Sequence[str | Upload]

    def body(self) -> Values:
        return {self.plan.task.kind: list(map(self._item_at, range(self.plan.count)))}

    def fingerprint(self) -> str:
        items = (source if isinstance(source, str) else self._item(source) for source in self.sources)
        return list_fingerprint(self.plan.kind, self.options, items)

    def share(self, indexes: range, settings: Settings) -> Share:
        return self.plan.share_of(indexes, map(self._item_at, indexes), settings)

    def _item_at(self, index: int) -> object:
        return self._item(self.sources[index])

    def _item(self, source: str | Upload) -> Values:
        """The source as an item of the plan's list."""
        request = self._with_options(source)
        try:
            return with_request_unpacked(request, self.plan.task.parameters)
        except InvalidRequest:  # The plan meets the same fault, and fails this item alone.
            return {name: request[name] for name in ("id", "board") if name in request}

    def _with_options(self, source: str | Upload) -> Values:
        """The source and the options. An `id` inside the source's text is put beside them."""
        if isinstance(source, Upload):
            name = {"file_name": source.file_name} if source.file_name else {}
            return {"base64": b64encode(source.content).decode(), **name, **self.options}
        request, members = {"board": source, **self.options}, _members_in(source)
        if "base64" in members and self.plan.kind != "solve":
            return members | self.options
        if "id" not in members:
            return request
        if self.plan.is_board(members):
            return request | {"id": members["id"] if echoed_id(members["id"]) else None}
        return request | {"id": members.pop("id"), "board": json.dumps(members, separators=(",", ":"))}


class PackRequest(ListRequest):
    """The option `seed` is only for the items that have none, or all would be dealt from one seed."""

    def _item_at(self, index: int) -> object:
        """As text, which reaches a service unchanged whatever it holds."""
        source, options = self.sources[index], dict(self.options)
        seed = f"{options.pop('seed', PACK_SEED)}/{index}"
        text = json_object_in(source) if isinstance(source, str) else None
        try:
            return encode_item(seeded_request(text, seed) | options).decode()
        except (InvalidRequest, RecursionError):  # The plan meets the same fault, and fails this item alone.
            return text


BatchRequest = SeededRequest | ListRequest


def _members_in(text: str) -> Values:
    """The members of the JSON object in a text. To save time, none unless it may have `id` or `base64`."""
    if ('"id"' in text or '"base64"' in text) and (inner := json_object_in(text)):
        with suppress(InvalidRequest):  # The task will say what is wrong with it.
            members: Values = parse_json(inner)
            return members
    return {}
