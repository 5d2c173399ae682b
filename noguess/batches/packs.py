"""The plan of a pack: a batch that is a list of different requests to generate."""

import json
from collections.abc import Iterable
from typing import Any, Self

from noguess.batches.list_plan import ListPlan
from noguess.batches.plan import Share
from noguess.operations.generate import BoardReply, GenerateTask
from noguess.schemas.parameters import Values
from noguess.settings import Settings
from noguess.tasks import bytes_for_grid
from solver_core.board import PRESETS
from solver_core.errors import InvalidRequest, NoguessError
from solver_core.formats.text.json_text import parse_json

PACK_SEED = "pack"
"""Item `i` has the seed `pack/<i>` unless it has its own. A drawn one would make each run another pack."""


class PackReply(BoardReply):
    """It has a name of its own because a line of a pack may have an `id`."""


class PackPlan(ListPlan):
    kind, item_name = "pack", "board"
    task = GenerateTask
    line_schema = PackReply

    @classmethod
    def read(cls, items: Iterable[Any], settings: Settings) -> Self:
        return super().read((_seeded(item, index) for index, item in enumerate(items)), settings)

    @classmethod
    def share_of(cls, indexes: range, items: Iterable[Any], settings: Settings) -> Share:
        return super().share_of(indexes, map(_seeded, items, indexes), settings)

    @classmethod
    def is_board(cls, item: Any) -> bool:
        return False

    @staticmethod
    def bytes_for_result(item: bytes) -> int:
        """The request's own length is for its id and its graph, which the line repeats."""
        has_steps = b'"explain":true' in item or b'"pattern":' in item
        return len(item) + bytes_for_grid(*_size_in(item), has_steps)

    @staticmethod
    def cells_in(item: bytes) -> int:
        width, height = _size_in(item)
        return width * height


def seeded_request(item: Any, seed: str) -> Values:
    """An item, which is a request or the JSON text of one, with this seed unless it has its own."""
    request = parse_json(item) if isinstance(item, str) and item.lstrip().startswith("{") else item
    if not isinstance(request, dict):
        raise InvalidRequest(
            'An item of generate must be an object, such as {"preset": "expert", "seed": 1}.'
        )
    return request | {"seed": seed} if request.get("seed") is None else request


def _seeded(item: Any, index: int) -> Values | NoguessError:
    try:
        return item if isinstance(item, NoguessError) else seeded_request(item, f"{PACK_SEED}/{index}")
    except InvalidRequest as error:
        return error


def _size_in(item: bytes) -> tuple[int, int]:
    """The width and the height that a stored item asks for. One that was refused has none."""
    if not item.startswith(b"{"):
        return 0, 0
    values, _ = json.JSONDecoder().raw_decode(item.decode())
    if mask := values.get("mask"):
        return len(mask[0]), len(mask)
    width, height, _ = PRESETS[values.get("preset", "beginner")]
    return values.get("width", width), values.get("height", height)
