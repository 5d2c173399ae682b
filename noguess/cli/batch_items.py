"""The kinds of batch. Each can make any of its lines here, or say what to ask of a service.

A fingerprint is kept in the note beside an unfinished file, so it must stay the same in every release.
`changeable` is where the part of a line begins that a later release may write otherwise.
"""

import json
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from typing import ClassVar

from noguess.batches.boards import GeneratePlan
from noguess.batches.item_ids import split_id
from noguess.batches.labelled_positions import PositionsPlan
from noguess.batches.plan import error_line, result_line
from noguess.batches.request_lists import with_file_decoded
from noguess.kinds import LIST_PLANS
from noguess.operations.generate import GenerateTask
from noguess.schemas.inputs import json_object_in, with_request_unpacked
from noguess.schemas.parameters import Upload, Values, without_nulls
from noguess.settings import Settings
from noguess.tasks import encode_payload
from solver_core.errors import InvalidRequest, NoguessError
from solver_core.formats.text.json_text import parse_json
from solver_core.play.simulation import Policy

_UNITS = {"solve": "position", "verify": "layout", "review": "game"}
_CHANGEABLE = {"solve": b',"dead_cells":', "verify": b',"position":', "review": b',"verdicts":'}


class Boards(GeneratePlan):
    unit: ClassVar[str] = "board"
    changeable: ClassVar[bytes] = b',"lesson":'

    def make_line(self, index: int, settings: Settings) -> bytes:
        return result_line(index, GenerateTask(self.request_of(index)).run(settings.job_budget()).document)


class LabelledPositions(PositionsPlan):
    unit: ClassVar[str] = "position"

    @property
    def changeable(self) -> bytes:
        return b',"code":' if self.request.policy == Policy.BEST else _CHANGEABLE["solve"]

    def make_line(self, index: int, settings: Settings) -> bytes:
        return self.line(index, self.draw(index, settings.job_budget()))


@dataclass(frozen=True)
class Listed:
    """The items of some files, and the options that apply to them all."""

    seed: ClassVar[None] = None
    kind: str
    sources: list[str | Upload]
    options: Values

    @property
    def count(self) -> int:
        return len(self.sources)

    @property
    def unit(self) -> str:
        return _UNITS[self.kind]

    @property
    def changeable(self) -> bytes:
        return _CHANGEABLE[self.kind]

    def make_line(self, index: int, settings: Settings) -> bytes:
        request, item_id = split_id(self._request(self.sources[index]), is_board=False)
        try:
            task = LIST_PLANS[self.kind].task.load(with_file_decoded(request), settings)
            document = task.run(settings.job_budget(), settings.exact_digits).document
        except NoguessError as error:
            return error_line(index, error, item_id)
        return result_line(index, document, item_id)

    def item(self, source: str | Upload) -> Values:
        """As a service takes it."""
        request = self._request(source)
        try:
            return with_request_unpacked(request, LIST_PLANS[self.kind].task.parameters)
        except InvalidRequest:  # The service refuses it alone, and in the same words.
            return {name: request[name] for name in ("id", "board") if name in request}

    def _request(self, source: str | Upload) -> Values:
        """The source with the options, and with any `id` of its own brought out beside it."""
        if isinstance(source, Upload):
            name = {"file_name": source.file_name} if source.file_name else {}
            return {"base64": b64encode(source.content).decode(), **name, **self.options}
        request, members = {"board": source, **self.options}, _members_in(source)
        if "base64" in members and self.kind != "solve":
            return members | self.options
        if "id" not in members:
            return request
        if LIST_PLANS[self.kind].is_board(members):
            _, item_id = split_id(members, is_board=True)
            return request | {"id": members["id"] if item_id else None}
        return request | {"id": members.pop("id"), "board": json.dumps(members, separators=(",", ":"))}


def _members_in(text: str) -> Values:
    """Those of the JSON object in a text, if it may have any that are a batch's and not a task's."""
    if ('"id"' in text or '"base64"' in text) and (inner := json_object_in(text)):
        with suppress(InvalidRequest):  # The task will say what is wrong with it.
            members: Values = parse_json(inner)
            return members
    return {}


Items = Boards | LabelledPositions | Listed


def body_of(items: Items) -> Values:
    """What to ask of a service."""
    if isinstance(items, Listed):
        return {items.kind: [items.item(source) for source in items.sources]}
    return {items.kind: without_nulls(json.loads(items.payload())), "count": items.count}


def note_fingerprint(items: Items) -> str:
    """A longer batch from the same seed begins with the same lines, so its count is left out."""
    if not isinstance(items, Listed):
        return blake2b(items.payload()).hexdigest()
    kind = "" if items.kind == "solve" else items.kind
    digest = blake2b((kind + repr(sorted(items.options.items()))).encode())
    for source in items.sources:
        is_text = isinstance(source, str)
        digest.update(encode_payload(source if is_text else items.item(source)))
    return digest.hexdigest()


def make_lines(items: Items, settings: Settings, indexes: range) -> list[bytes]:
    """One bad item fails alone."""
    lines = []
    for index in indexes:
        try:
            lines.append(items.make_line(index, settings))
        except NoguessError as error:
            lines.append(error_line(index, error))
    return lines
