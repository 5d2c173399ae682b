"""The plans of batches of `solve`, `verify` and `review`. The items of the last two may be files.

A replay file may hold its player's name, which must not be stored. So such an item is read when its batch is
submitted, and only its task's payload is kept.
"""

import re
from base64 import b64decode
from typing import Any

from noguess.batches.list_plan import READ, ListPlan, encode_item
from noguess.operations.review import ReviewReply, ReviewTask
from noguess.operations.solve import SolutionReply, SolveTask
from noguess.operations.verify import VerificationReply, VerifyTask
from noguess.schemas.parameters import Parameters, Text, Upload, Values, about, without_nulls
from noguess.settings import Settings
from noguess.tasks import Task
from solver_core.errors import InvalidRequest
from solver_core.formats.binary_formats import binary_format_of
from solver_core.formats.decoding import decode_text, plain_characters
from solver_core.kernels.budget import Budget

# Looser than the reader's own test, so that it also finds a file that is damaged, fenced or inside JSON.
_LIKE_RAWVF = re.compile(r"(rawvf_version|board|player)[ \t]*:", re.IGNORECASE)
_READING_WORK = 10_000_000
"""Bounds what a web process spends on a text that only looks like a replay. A real one takes no work."""


class FileParameters(Parameters):
    base64 = Text(**about("In place of `board`: a file's bytes, in Base64."))
    file_name = Text(**about("With `base64`: the file's name, which may give its first click."))


_FILE = FileParameters()


def with_file_decoded(request: Values) -> Values:
    """The parameters of a task, in which a file that came as `base64` is `board`."""
    file = _FILE.load({name: request[name] for name in _FILE.fields if name in request})
    rest = {name: value for name, value in request.items() if name not in _FILE.fields}
    if not file:
        return rest
    if "base64" not in file:
        raise InvalidRequest("file_name goes with base64, which is missing.")
    if rest.get("board") is not None:
        raise InvalidRequest("Give either board or base64.")
    try:
        content = b64decode("".join(file["base64"].split()), validate=True)
    except ValueError:
        raise InvalidRequest("base64 is not Base64, with + and / and padded with =.") from None
    return rest | {"board": Upload(content, file.get("file_name", ""))}


class SolvePlan(ListPlan):
    kind, item_name = "solve", "position"
    task = SolveTask
    line_schema = SolutionReply


class FilePlan(ListPlan):
    @classmethod
    def is_board(cls, item: Any) -> bool:
        return super().is_board(item) and not (isinstance(item, dict) and "base64" in item)

    @classmethod
    def stored_request(cls, request: Values, settings: Settings) -> bytes:
        values = cls.task.parameters.load(with_file_decoded(request))
        if cls.may_name_player(values):
            return READ + cls.task.read(values, settings, Budget(_READING_WORK)).payload()
        return encode_item(without_nulls(request))

    @classmethod
    def task_of(cls, stored: Values, settings: Settings, budget: Budget) -> Task:
        return cls.task.load(with_file_decoded(stored), settings, budget)

    @classmethod
    def may_name_player(cls, values: Values) -> bool:
        board = values.get("board")
        if isinstance(board, Upload):
            if binary_format_of(board.content):
                return True
            board = decode_text(board.content)
        texts = board if isinstance(board, list) else [board]
        return any(isinstance(text, str) and _LIKE_RAWVF.search(plain_characters(text)) for text in texts)


class VerifyPlan(FilePlan):
    kind, item_name = "verify", "layout"
    task = VerifyTask
    line_schema = VerificationReply

    @staticmethod
    def bytes_for_result(item: bytes) -> int:
        """A share code has a character for six cells, so steps and moves are many times its length."""
        return 100 + len(item) * (60 if b'"explain":true' in item or b'"clicks":true' in item else 3)


class ReviewPlan(FilePlan):
    kind, item_name = "review", "game"
    task = ReviewTask
    line_schema = ReviewReply

    @classmethod
    def may_name_player(cls, values: Values) -> bool:
        """Without `moves` it is meant as a replay, even if it is too damaged to look like one."""
        return "moves" not in values or super().may_name_player(values)

    @staticmethod
    def bytes_for_result(item: bytes) -> int:
        return 400 + len(item) * (4 if b'"explain":true' in item else 2)
