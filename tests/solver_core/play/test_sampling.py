from collections import defaultdict
from dataclasses import replace
from hashlib import sha256
from itertools import combinations, product

import pytest

from solver_core.board import HIDDEN, Layout, Position
from solver_core.board.codes import encode_code
from solver_core.board.game import opening_position
from solver_core.errors import ImpossibleBoard, InvalidRequest, TooHard
from solver_core.generation import generate
from solver_core.generation.rating import Difficulty
from solver_core.kernels.budget import Budget
from solver_core.kernels.exact.position_finder import PositionFinder
from solver_core.play.sampling import (
    Keep,
    SamplingRequest,
    Split,
    draw_position,
    refuse_if_too_rare,
    split_of,
)
from solver_core.solving.solution import SolveRequest
from solver_core.solving.solver import solve
from tests.grids import position_of
from tests.reference import brute_force, graphs, grid
from tests.reference.closures import closure
from tests.reference.position_difficulty import least_difficulty


def positions_met(width, height, layout, first_click, policy, tiling):
    """The rule of docs/specification.md. Gives each position of a game, and the kinds that it is of."""
    opened, clicks = set(), [first_click]
    while layout.isdisjoint(clicks):
        opened |= set(grid.flood(width, height, layout, clicks, opened, tiling=tiling))
        if len(opened) + len(layout) == width * height:
            return
        rows, kinds = grid.draw(width, height, layout, opened, tiling=tiling), {"any"}
        clicks = [cell for cell, is_mine in closure(rows, "single").items() if not is_mine]
        if not clicks:
            chances = brute_force.probabilities(rows, len(layout))
            clicks = [cell for cell, chance in chances.items() if chance == 0]
            kinds |= {"hard", "solvable" if clicks else "guess"}
        yield list(rows), kinds
        if not clicks and policy == "logic":
            return
        clicks = clicks or [min(grid.in_reading_order(chances), key=chances.get)]


def images_of(rows):
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield from (rows, rows[::-1])


def plain_split(rows):
    as_bytes = [
        b"\xff".join(bytes(map("012345678?".index, row)) for row in image) for image in images_of(rows)
    ]
    return ("train", "test")[sha256(min(as_bytes)).digest()[0] % 2]


def plain_difficulty(rows, mines):
    return least_difficulty(grid.clues_of(rows).values(), grid.hidden_cells(rows), mines)


def plain_draw(request, tiling=grid.SQUARE):
    width, height = request.width, request.height
    reach = (width + height) * {"any": 3, "hard": 2, "solvable": 1, "guess": 1}[request.keep] // 2
    if request.difficulty and (request.difficulty, request.keep) != ("easy", "any"):
        reach = (width + height) // 2 if request.difficulty == "medium" else (width + height) // 8 + 1
    for game in range(1000):
        key = int.from_bytes(sha256(f"{request.seed}/{game}/stop".encode()).digest()[:8])
        number = key % reach // 2 ** (game // 64)
        layout = generate(request.board(game)).layout
        mines = frozenset(layout.mine_cells)
        met = positions_met(width, height, mines, request.first_click, request.policy, tiling)
        kept = [rows for rows, kinds in met if request.keep in kinds]
        kept = [rows for rows in kept if len(grid.cells_showing(rows, grid.DIGITS)) >= request.min_opened]
        if request.difficulty:
            kept = [rows for rows in kept if plain_difficulty(rows, request.mines) == request.difficulty]
        if number < len(kept) and (not request.split or request.split == plain_split(kept[number])):
            return kept[number], layout
    return None


@pytest.mark.parametrize("keep", Keep)
@pytest.mark.parametrize(
    ("strategy", "policy"), [("safe", "safest"), ("random", "logic"), ("opening", "safest")]
)
def test_a_position_is_the_one_that_the_manual_defines(keep, strategy, policy):
    for seed in range(6):
        request = SamplingRequest(4, 3, 3, str(seed), (0, 0), strategy, policy, keep)
        solution, layout = draw_position(request)
        assert (solution.position.rows, layout) == plain_draw(request)


@pytest.mark.slow
@pytest.mark.parametrize("keep", Keep)
@pytest.mark.parametrize(("min_opened", "split"), [(5, None), (1, "train"), (4, "test")])
def test_min_opened_and_split_choose_as_the_manual_defines(keep, min_opened, split):
    for seed in range(4):
        request = SamplingRequest(4, 3, 3, str(seed), (0, 0), keep=keep, min_opened=min_opened, split=split)
        solution, layout = draw_position(request)
        assert (solution.position.rows, layout) == plain_draw(request)


@pytest.mark.slow
def test_a_position_on_any_tiling_is_the_one_that_the_manual_defines():
    kept, symbols = set(), set()
    for rng in graphs.seeded(100):
        width, height, _, tiling = graphs.random_board(rng, 13, 7)
        mines, keep = rng.choice([2, 3, width * height - 3, width * height - 2]), rng.choice(list(Keep))
        options = {"keep": keep, "topology": tiling.as_json, "wrap": tiling.wrap}
        request = SamplingRequest(width, height, mines, str(rng.random()), (0, 0), **options)
        # Some graphs have no such position: a few games must show one.
        deals = (frozenset(generate(request.board(game)).layout.mine_cells) for game in range(3))
        met = (
            each for deal in deals for each in positions_met(width, height, deal, (0, 0), "safest", tiling)
        )
        if any(keep in kinds for _, kinds in met):
            solution, layout = draw_position(request)
            assert (solution.position.rows, layout) == plain_draw(request, tiling)
            assert solution.position.topology == layout.topology == request.board_topology
            kept.add(keep)
            symbols.update(*solution.position.rows)
    assert kept == set(Keep)
    assert "9" in symbols


@pytest.mark.parametrize(
    ("keep", "difficulty"), [("any", "easy"), ("hard", "easy"), ("any", "medium"), ("solvable", "fiendish")]
)
def test_difficulty_chooses_as_the_manual_defines(keep, difficulty):
    for seed in range(2):
        request = SamplingRequest(4, 3, 3, str(seed), (0, 0), keep=keep, difficulty=difficulty)
        solution, layout = draw_position(request)
        assert (solution.position.rows, layout) == plain_draw(request)


def test_a_position_and_its_mirror_images_are_in_one_split():
    splits = []
    for seed in range(60):
        rows = draw_position(SamplingRequest(9, 7, 10, str(seed), (1, 2), min_opened=9))[0].position.rows
        [split] = {split_of(len(each[0]), position_of("/".join(each)).cells) for each in images_of(rows)}
        splits.append(split)
    assert 20 <= splits.count(Split.TEST) <= 40


def test_a_split_that_has_no_position_is_refused():
    """Every game shows a lone 1 in the middle, and then ends."""
    request = SamplingRequest(3, 1, 1, "s", (1, 0))
    own = split_of(3, draw_position(request).solution.position.cells)
    refuse_if_too_rare(replace(request, split=own))
    [other] = set(Split) - {own}
    with pytest.raises(InvalidRequest, match=f"in the split {other}. Change keep, split"):
        refuse_if_too_rare(replace(request, split=other))


def test_rare_positions_are_looked_for_earlier_and_earlier():
    request = SamplingRequest(12, 1, 10, "0", (0, 0), "random")  # It takes 136 games.
    solution, layout = draw_position(request)
    assert (solution.position.rows, layout) == plain_draw(request)


def test_positions_that_never_come():
    request = SamplingRequest(40, 1, 1, "s", (0, 0), keep=Keep.GUESS)
    with pytest.raises(TooHard):
        draw_position(request, Budget(10_000_000))
    with pytest.raises(InvalidRequest, match="none of 2,000 games needed a guess"):
        refuse_if_too_rare(request)
    with pytest.raises(InvalidRequest, match=r"whose difficulty is hard\. Change keep, difficulty"):
        refuse_if_too_rare(replace(request, keep=Keep.ANY, difficulty=Difficulty.HARD))


@pytest.mark.parametrize(
    ("keep", "min_opened", "difficulty"),
    [*product(range(len(Keep)), [1, 4], [None]), (0, 1, 0), (1, 1, 1), (2, 1, 3)],
)
def test_every_layout_that_fits_a_position_leads_to_it(keep, min_opened, difficulty):
    """So the true layout is a fair draw, and the probabilities are calibrated."""
    finder, leading_to = (
        PositionFinder(Position(4, 3, bytes([HIDDEN]) * 12), 3, Budget(), min_opened, difficulty),
        defaultdict(set),
    )
    for mines in combinations(grid.all_cells(4, 3)[1:], 3):
        for number in range(3):
            finder.start(Layout.from_mines(4, 3, mines).numbers, keep, number)
            finder.play_from((0, 0))
            while not (finder.found or finder.over):
                finder.play_from(finder.safest_cell())
            if finder.found:
                leading_to[number, finder.position()].add(frozenset(mines))
    assert len(leading_to) > 10
    for (_, cells), layouts in leading_to.items():
        assert layouts == set(brute_force.layouts(Position(4, 3, cells).rows, 3))


GOLDEN = {
    ((30, 16, 99), "safe", "safest", "any"): "adeba9ec3a58c922",
    ((30, 16, 99), "safe", "safest", "hard"): "d7d8d3e9b89a552d",
    ((30, 16, 99), "safe", "safest", "guess"): "decb5207fdb00132",
    ((16, 16, 40), "no_guess", "safest", "hard"): "b1e2846e0f83e3be",
    ((9, 9, 10), "opening", "logic", "guess"): "7b0dc549f457e49c",
    ((9, 9, 10), "relocate", "safest", "any"): "40fa73c05c7aaa91",
}


def digest_of(size, **options):
    digest = sha256()
    for seed in range(12):
        solution, layout = draw_position(SamplingRequest(*size, f"golden/{seed}", (3, 3), **options))
        digest.update(f"{encode_code(layout, None)} {solution.position.rows}".encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize(("size", "strategy", "policy", "keep"), GOLDEN)
def test_a_seed_keeps_its_position(size, strategy, policy, keep):
    """Never change these. A better rule is a new version."""
    assert (
        digest_of(size, strategy=strategy, policy=policy, keep=keep) == GOLDEN[size, strategy, policy, keep]
    )


def test_a_seed_keeps_its_position_with_min_opened_and_split():
    digests = [digest_of((9, 9, 10), keep="hard", min_opened=25, split=split) for split in (None, *Split)]
    assert digests == ["e4c2f3ad2fdd7f98", "d174d8a39e78a427", "1c65cd15e39a755d"]


def test_a_seed_keeps_its_solvable_position_of_each_difficulty():
    digests = [digest_of((16, 16, 50), keep="solvable", difficulty=each) for each in (None, *Difficulty)]
    assert digests == [
        "00515495e4cbeff2",
        "f6712ddba0d0fc4a",
        "4f1a38379c8fd657",
        "08debc9ef9ea0246",
        "06da631db816b201",
    ]


def test_under_the_policy_best_the_advised_cell_is_the_one_opened():
    request = SamplingRequest(9, 9, 10, "s", (4, 4), policy="best")
    opened_more = 0
    for seed in range(40):
        solution, layout = draw_position(replace(request, seed=str(seed), keep=Keep.GUESS))
        first = opening_position(layout, (4, 4))
        advised = solve(SolveRequest(first, 10)).best_move
        if solution.position != first and advised.mine_probability:
            assert solution.position[advised.cell] < 9
            opened_more += 1
    assert opened_more > 5


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"keep": "guess", "strategy": "no_guess"}, ImpossibleBoard),
        ({"keep": "guess", "difficulty": "fiendish"}, ImpossibleBoard),
        ({"difficulty": "guess"}, InvalidRequest),
        ({"keep": "easy"}, InvalidRequest),
        ({"policy": "wild"}, InvalidRequest),
        ({"split": "validation"}, InvalidRequest),
        ({"min_opened": 71}, InvalidRequest),
    ],
)
def test_a_request_that_cannot_be_met(options, error):
    with pytest.raises(error):
        SamplingRequest(9, 9, 10, "s", (4, 4), **options)
