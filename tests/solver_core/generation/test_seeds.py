"""Which board a seed gives. A failure here is a broken promise to users, not a test to update."""

import json
import random
import re
import subprocess
from itertools import islice, product
from pathlib import Path

import playwright
import pytest

from solver_core.generation import GenerateRequest, Rng, Strategy, deal_layout, generate
from tests.checkout import CHECKOUT
from tests.reference.player import play
from tests.solver_core.generation import plain_dealer
from tests.solver_core.generation.topology_requests import CROSS, NAMED, board_on, request_for, uneven_board

GOLDEN = json.loads(Path(__file__).with_name("golden_boards.json").read_text("utf-8"))
SPECIFICATION = CHECKOUT / "docs" / "specification.md"
NODE = Path(playwright.__file__).parent / "driver" / "node"


def test_splitmix_matches_its_reference_sequence():
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431]
    assert [plain_dealer.splitmix(1234567, index) for index in range(4)] == expected


def test_pcg_matches_its_reference_sequence():
    increment = 2 * 54 + 1  # the reference's pcg32_srandom(42, 54)
    state = ((increment + 42) * plain_dealer.MULTIPLIER + increment) % 2**64
    expected = [0xA15C02B7, 0x7B47F409, 0xBA1D3330, 0x83D2F293, 0xBFA4784B, 0xCBED606E]
    assert list(islice(plain_dealer.pcg(state, increment), 6)) == expected


def test_xorshift128plus_matches_its_reference_sequence():
    expected = [0x00000000, 0x0003ADE6, 0x000D2B87, 0xF33CEAB1, 0x175D00B8, 0x82343DA6, 0x0ADDB675]
    assert list(islice(plain_dealer.xorshift128plus(0x075BCD15, 0x159A55E5), 7)) == expected


def test_lcg_matches_the_sequence_of_mmix():
    states = [1442695040888963407, 1876011003808476466, 11166244414315200793, 7401132627792533940]
    assert list(islice(plain_dealer.lcg(0), 4)) == [state >> 32 for state in states]


def sample_requests(rng, strategy, count):
    chance = random.Random(f"{rng} {strategy}")
    sizes = [(1, 1), (1, 9), (9, 1), (3, 4), (30, 16), (63, 3), (64, 5), (130, 20)]
    for _, (width, height) in product(range(count), sizes):
        room = max(width * height - 9, 0)
        yield GenerateRequest(
            width,
            height,
            chance.randint(0, room) if strategy != "no_guess" else min(room, width * height // 25 * 2),
            chance.choice(["", "0", "42", "sø 💣", "x" * 200]) + "/" * chance.randrange(9),
            (chance.randrange(width), chance.randrange(height)),
            strategy,
            rng,
            "uniform",
        )


@pytest.mark.parametrize("rng", Rng)
@pytest.mark.parametrize("strategy", Strategy)
def test_a_separate_implementation_deals_the_same_boards(rng, strategy):
    for request in sample_requests(rng, strategy, 2):
        board = generate(request)
        candidate = next(islice(plain_dealer.candidates(request), board.stats.attempts - 1, None))
        assert set(board.layout.mine_cells) == candidate
        assert deal_layout(request) == board.layout


def test_the_javascript_in_the_docs_deals_the_same_boards():
    requests = [request for pair in product(Rng, Strategy) for request in sample_requests(*pair, 1)]
    ring = ["..#####.", "########", "###..###", "########", ".######."]
    requests += [
        GenerateRequest(8, 5, 6, seed, (1, 2), kind, mask=ring) for seed in range(9) for kind in Strategy
    ]
    shapes = [board_on(tiling, 8, 6) for tiling in (*NAMED, CROSS)]
    shapes += [board_on("hex", 7, 5, [(3, 1), (0, 0)]), board_on("square wrap", 2, 6), uneven_board(6, 5)]
    requests += [
        request_for(shape, 4, strategy=kind, method="uniform") for shape in shapes for kind in Strategy
    ]
    boards = [generate(request) for request in requests]
    fields = ("width", "height", "mines", "seed", "first_click", "strategy", "rng", "mask")
    calls = []
    for request, board in zip(requests, boards, strict=True):
        given, topology = {name: getattr(request, name) for name in fields}, request.board_topology
        if not topology.is_square:
            given["neighbours"] = topology.neighbour_lists()
        calls.append([given, board.stats.attempts - 1])
    script = re.search(r"```js\n(.*?)```", SPECIFICATION.read_text("utf-8"), re.DOTALL)[1]
    script += (
        f"console.log(JSON.stringify(await Promise.all({json.dumps(calls)}.map((call) => deal(...call)))))"
    )
    run = subprocess.run(
        [NODE, "--input-type=module"], input=script.encode(), capture_output=True, check=True
    )
    assert json.loads(run.stdout) == [[list(cell) for cell in board.layout.mine_cells] for board in boards]


@pytest.mark.parametrize("rng", Rng)
def test_the_values_in_the_docs(rng):
    words = ", ".join(f"`{word:08x}`" for word in islice(plain_dealer.open_stream(rng, "42", 0), 3))
    mine_cells = deal_layout(GenerateRequest(5, 4, 3, "42", (0, 0), "opening", rng)).mine_cells
    assert f"| `{rng}` | {words} | `{json.dumps(mine_cells)}` |" in SPECIFICATION.read_text("utf-8")


def test_a_word_that_would_bias_the_draw_is_skipped():
    request = GenerateRequest(255, 255, 30000, "7", (0, 0), "random")
    stream = plain_dealer.open_stream("pcg", request.seed, 0)
    drawn = []
    layout = plain_dealer.deal(
        (drawn.append(word) or word for word in stream),
        plain_dealer.board_of(request),
        30000,
        (0, 0),
        "random",
    )
    assert len(drawn) > request.mines
    assert set(deal_layout(request).mine_cells) == layout


@pytest.mark.parametrize("rng", Rng)
def test_uniform_returns_the_first_candidate_that_a_plain_player_clears(rng):
    for seed in range(10):
        request = GenerateRequest(8, 7, 13, str(seed), (2, 3), rng=rng, method="uniform")
        attempts, layout = next(
            (attempts, layout)
            for attempts, layout in enumerate(plain_dealer.candidates(request), start=1)
            if play(8, 7, layout, (2, 3)).cleared
        )
        board = generate(request)
        assert (board.stats.attempts, set(board.layout.mine_cells)) == (attempts, layout)


def name_of(golden):
    values = golden["request"].values()
    return "-".join(next(iter(value)) if isinstance(value, dict) else str(value) for value in values)


@pytest.mark.parametrize("golden", GOLDEN, ids=name_of)
def test_golden_boards(golden):
    board = generate(GenerateRequest(**golden["request"]))
    cells = int("".join(map(str, board.layout.cells)), 2)
    assert (f"{cells:x}", board.stats.attempts) == (golden["cells"], golden["attempts"])


def test_golden_boards_cover_every_strategy_and_generator():
    requests = [GenerateRequest(**golden["request"]) for golden in GOLDEN]
    assert {(request.strategy, request.rng) for request in requests} == set(product(Strategy, Rng))


@pytest.mark.parametrize(
    ("seed", "other"),
    [("9007199254740993", "9007199254740992"), ("0", ""), ("\u00e9", "e\u0301"), ("a", "A"), ("1", " 1")],
)
def test_seeds_that_look_alike_give_other_boards(seed, other):
    boards = [deal_layout(GenerateRequest(30, 16, 99, text, (3, 3), "opening")) for text in (seed, other)]
    assert boards[0] != boards[1]


@pytest.mark.parametrize("rng", Rng)
def test_neighbouring_seeds_give_every_cell_the_same_chance(rng):
    boards = [
        deal_layout(GenerateRequest(5, 4, 5, f"day/{day}", (0, 0), "random", rng)) for day in range(2000)
    ]
    counts = [sum(board.cells[cell] for board in boards) for cell in range(20)]
    chi_square = sum((count - 500) ** 2 for count in counts) / (500 * 15 / 19)
    assert 5 < chi_square < 45  # 19 degrees of freedom
