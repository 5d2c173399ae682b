import pytest

from solver_core.board.codes import decode_code
from solver_core.formats import mask_rows
from tests.service.replies import detail, lines, ok

MASK = [".#####..#", "#######..", "###.###..", "#######..", ".#####..."]


def test_a_shaped_board_has_nulls_and_a_code_that_holds_its_shape(api):
    board = ok(api.post("/v1/generate", json={"mask": MASK, "mines": 4, "seed": 1}))
    assert ["".join(".#"[cell is not None] for cell in row) for row in board["grid"]] == MASK
    assert (board["width"], board["height"], board["first_click"], board["no_guess"]) == (9, 5, [5, 2], True)
    assert board["code"].startswith("v2")
    assert mask_rows(decode_code(board["code"])[0]) == MASK
    query = {"mask": "/".join(MASK), "mines": 4, "seed": 1}
    assert ok(api.get("/v1/generate", query_string=query)) == board


def test_a_mask_with_no_void_gives_the_rectangles_reply(api):
    whole = api.post("/v1/generate", json={"mask": ["#" * 9] * 9, "mines": 10, "seed": 1})
    assert whole.data == api.get("/v1/generate?seed=1").data


def test_a_batch_keeps_the_shape(api):
    batch = api.post("/v1/batches", json={"generate": {"mask": MASK, "mines": 4, "seed": "s"}, "count": 3})
    alone = [api.post("/v1/generate", json={"mask": MASK, "mines": 4, "seed": f"s/{i}"}) for i in range(3)]
    expected = [{"index": index} | ok(reply) for index, reply in enumerate(alone)]
    assert lines(api.get(f"{batch.location}/results")) == expected


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"mines": None}, "Give mines too"),
        ({"preset": "expert"}, "either preset, or mask and mines"),
        ({"width": 8}, "width is 8, but the mask's is 9"),
        ({"first_click": [0, 0]}, "0,0 is on a void"),
        ({"mask": 5}, "text or a list of row strings"),
        ({"mask": ["#" * 256]}, "255"),
    ],
)
def test_a_wrong_request_says_why(api, changes, message):
    assert message in detail(api.post("/v1/generate", json={"mask": MASK, "mines": 4} | changes))


def test_a_url_that_was_cut_off_at_a_bare_hash_is_told_so(api):
    assert "%23" in detail(api.get("/v1/generate?mask="))
