"""What a batch of labelled positions, of layouts or of games stores. No later release may fail to read it."""

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import replace
from random import Random

import pytest

from noguess.batches.allowance import Allowance
from noguess.batches.labelled_positions import LabelledPositionsPlan
from noguess.batches.packed_positions import RatedPosition, pack_position, unpack_position
from noguess.batches.plan import Share
from noguess.kinds import LINES, LIST_PLANS, PLANS
from noguess.settings import Settings
from solver_core.board import Layout, Position
from solver_core.kernels.budget import Budget
from solver_core.play.sampling import SamplingRequest
from solver_core.solving.solution import SolveRequest
from solver_core.solving.solver import solve
from tests.solver_core.formats.replays.recordings import avf, evf, random_game, rawvf, rmv

SETTINGS = Settings()
STORED_CHUNK = (
    "eAG1ks1q20AQx1frl+hxWCgksAhZQnHjiyGH9JaccgrFrOVRvCDvGu0mqQl+kPSNesslh7xNZ5VUVYVlQiAjJKH5+M9o9sfZOWfs"
    "mEWc84gzujm/aux5xhp7mj0IbTzW2tbzTW0XaqEr7bdimsRZz6TYhLQQSif/X1KUti5wOb+5RefQien1DymWqJbzAqvq7XuBzs/X"
    "9g7F9EEEP6WNZUKZa22w3z7NpahROWvEVKBZ3qg1Cik8/vTkuLAQFEA7cKrEGL6HznBEescSFARFuNd+BcVKmQIhzb/GcFmCoiK/"
    "opjaOvAWSm20WzWu0EGCsU2lcbC2NYItPZoYzmh22FRqS6IU6irnpzFp02gU6f9Efpqn2bekfUqhKtq2UV7fNWtqF5EeXIQraJaw"
    "+VZwJ9vS7OOlY5keWP+erpS9x7sbsQsi7QtEjEVEWsRHo9Gvx2Avs9f379lf8oaJSzuI9eDL3oHYdUKLoAH3czYe+tGPYTYewCz5"
    "LMwmWZwNYTbpbWsYs2T4wDsn2+p1KEsHK3vN6ahaRE7ebNIRGmbukNCuS96/+XZ/ACblfKM="
)


def positions(count, **values):
    return LabelledPositionsPlan.read({"seed": "s", **values}, count, SETTINGS)


def results(plan, settings=SETTINGS):
    allowance, lines = Allowance(settings), []
    while len(lines) < plan.count:
        chunk = plan.run(Share(range(len(lines), plan.count), plan.pages), allowance)
        lines += map(json.loads, plan.lines(chunk.data, len(lines), len(lines)))
    return lines


def test_every_kind_with_lines_says_what_they_hold():
    assert LINES.keys() == {kind for kind, plan in PLANS.items() if plan.has_lines}


def test_a_request_for_positions_keeps_its_payload_and_its_fingerprint():
    plan = positions(3, keep="hard", version=1)
    assert plan.payload() == (
        b'{"width":9,"height":9,"mines":10,"seed":"s","first_click":[4,4],'
        b'"strategy":"safe","policy":"safest","keep":"hard","version":1}'
    )
    assert plan.fingerprint() == "4ff219954b223131c87f27899aa2cbe074544c80"
    assert LabelledPositionsPlan.from_payload(plan.payload(), 3) == plan


def test_a_key_finds_its_batch_of_positions_though_the_default_has_changed():
    assert positions(3, keep="hard").fingerprint() == "4ff219954b223131c87f27899aa2cbe074544c80"
    choices = [{}, {"min_opened": 25}, {"min_opened": 9}, {"split": "train"}, {"split": "test"}]
    assert len({positions(3, **choice).fingerprint() for choice in choices}) == len(choices)


@pytest.mark.parametrize(
    ("values", "min_opened"),
    [
        ({}, 25),
        ({"preset": "expert", "split": "test"}, 25),
        ({"width": 4, "height": 3, "mines": 3}, 4),
        ({"width": 3, "height": 1, "mines": 1, "first_click": (1, 0)}, 1),
        ({"version": 1}, 1),
        ({"min_opened": 1}, 1),
        ({"version": 1, "min_opened": 60}, 60),
    ],
)
def test_a_payload_of_positions_means_the_same_stored_or_sent_as_a_request(values, min_opened):
    plan = positions(3, **values)
    assert (plan.request.min_opened, plan.request.split) == (min_opened, values.get("split"))
    assert LabelledPositionsPlan.from_payload(plan.payload(), 3) == plan
    assert positions(3, **plan.parameters.load(json.loads(plan.payload()))) == plan


def test_by_default_positions_neither_repeat_nor_recur_under_another_seed():
    def distinct(**values):
        plans = [positions(150, keep="hard", seed=seed, **values) for seed in ("train", "test")]
        return len({plan.draw(index, Budget()).solution.position for plan in plans for index in range(150)})

    assert distinct(version=1) < 200
    assert distinct() == 300


def test_a_stored_chunk_of_positions_keeps_opening():
    plan = positions(2, width=4, height=3, mines=3, keep="guess", version=1)
    stored = list(map(json.loads, plan.lines(b64decode(STORED_CHUNK), 0, 0)))
    assert [line["best_move"]["cell"] for line in stored] == [[1, 0], [1, 1]]
    for line, fresh in zip(stored, results(plan), strict=True):
        assert line | {"best_move": None} == fresh | {"best_move": None}


def test_a_record_without_a_difficulty_gets_it_as_it_is_read():
    plan = positions(1, difficulty="medium")
    rated = plan.draw_rated(0, Budget())
    field = b',"difficulty":"medium"'
    record = pack_position(rated)
    earlier = record.replace(field, b" " * len(field))
    assert earlier != record
    assert unpack_position(earlier, plan.request).difficulty == "medium"


def test_a_million_expert_positions_fit_and_take_less_than_they_reserve():
    plan = positions(1_000_000, preset="expert")
    chunk = plan.run(Share(range(60)), Allowance(Settings(chunk_seconds=60)))
    assert len(chunk.data) / 60 < plan.result_bytes / plan.count < SETTINGS.max_batch_storage / plan.count
    assert list(plan.lines(chunk.data, 0, 50)) == [
        plan.line(i, plan.draw_rated(i, Budget())) for i in range(50, 60)
    ]


def test_a_position_with_more_probabilities_than_a_byte_can_count():
    rng = Random(1)
    layout = Layout(120, 120, bytes(rng.random() < 0.2 for _ in range(120 * 120)))
    cells = bytes(number if number < 9 and rng.random() < 0.08 else 9 for number in layout.numbers)
    solution = solve(SolveRequest(Position(120, 120, cells), layout.mines, advice=False))
    solution = replace(solution, dead_cells_complete=False)
    assert len({chance for row in solution.probabilities for chance in row}) > 256
    request = SamplingRequest(120, 120, layout.mines, "s", (0, 0))
    back = unpack_position(pack_position(RatedPosition(solution, layout, None)), request)
    assert not back.solution.dead_cells_complete
    assert (back.layout, back.solution.position) == (layout, solution.position)
    assert (back.solution.probabilities, back.solution.verdicts) == (
        solution.probabilities,
        solution.verdicts,
    )


def test_a_position_that_is_too_hard_fails_alone():
    lines = results(positions(20), Settings(job_work=200_000))
    assert {line.get("error", {}).get("code") for line in lines} == {None, "too_hard"}
    assert all(line["seed"] == f"s/{line['index']}" for line in lines if "error" not in line)


@pytest.mark.parametrize("kind", ["verify", "review"])
def test_no_name_in_a_replay_is_stored(kind):
    layout, _, events = random_game(Random(1))
    text = rawvf(layout, events).decode("latin-1")
    assert "Secret" in text
    files = [avf(layout, events), evf(layout, events, 3), rmv(layout, events, 2), text.encode("utf-16")]
    items = [{"base64": b64encode(file).decode(), "file_name": "Secret.avf"} for file in files]
    items += [text, {"board": f"```\n{text}\n```"}, {"board": json.dumps({"board": text})}]
    damaged = [text[:60], {"base64": b64encode(files[0][:-60]).decode()}, {"board": text.splitlines()}]
    plan = LIST_PLANS[kind].read(items + damaged, SETTINGS)
    page = zlib.decompress(plan.pages[0])
    assert b"Secret" not in page
    assert b"base64" not in page
    lines = results(plan)
    assert "Secret" not in str(lines)
    assert len({line["code"] for line in lines[: len(items)]}) == 1


def test_a_list_keeps_its_pages_and_its_fingerprint():
    plan = LIST_PLANS["verify"].read([{"id": 7, "board": "*./..", "first_click": [1, 1]}, "*."], SETTINGS)
    assert zlib.decompress(plan.pages[0]) == b'{"board":"*./..","first_click":[1,1]}\t7\n{"board":"*."}'
    assert plan.fingerprint() == "bc395bf59f92d195c2d20a97c7b0fa1c97cd0491"


def test_the_kind_and_the_ids_are_part_of_a_fingerprint():
    lists = [("solve", "a"), ("solve", "b"), ("solve", None), ("verify", "a")]
    plans = [LIST_PLANS[kind].read([{"id": name, "board": "1?"}], SETTINGS) for kind, name in lists]
    assert len({plan.fingerprint() for plan in plans}) == len(lists)


def test_a_whole_board_echoes_its_id():
    board = {"height": 1, "id": 5, "position": ["1?"], "width": 2}
    plan = LIST_PLANS["solve"].read([board], SETTINGS)
    assert results(plan)[0].items() >= {"id": 5, "mine_cells": [[1, 0]]}.items()
