"""Drawing layouts, against enumeration; and play-outs, against the game tree."""

from collections import Counter
from fractions import Fraction
from math import comb, prod
from random import Random

import pytest

from solver_core.board import HIDDEN, Layout
from solver_core.kernels.budget import Budget
from solver_core.kernels.play.games import Autoplayer
from solver_core.play.play_outs import PlayOutRequest, paired_interval, play_out, summarise_play_outs
from solver_core.play.simulation import Policy
from solver_core.solving.draws import FittingLayouts, seeded_below
from solver_core.solving.solver import mine_probabilities
from tests.grids import layout_on, position_of
from tests.reference import brute_force, game_tree, graphs, makers


def chances_of_layouts(rows, mines):
    """Follows every way in which the dice can fall, and adds up the chance of each."""
    layouts, width, chances = FittingLayouts(position_of(rows), mines, Budget()), len(rows[0]), Counter()
    falls, sides = [], []

    def dice(bound):
        sides.append(bound)
        falls.extend([0] * (len(sides) - len(falls)))
        return falls[len(sides) - 1]

    while True:
        sides.clear()
        cells = layouts.draw(dice)
        layout = frozenset((index % width, index // width) for index, mine in enumerate(cells) if mine)
        chances[layout] += Fraction(1, prod(sides))
        while falls and falls[-1] + 1 == sides[len(falls) - 1]:
            falls.pop()
        if not falls:
            return chances
        falls[-1] += 1


def test_every_layout_that_fits_has_exactly_the_same_chance():
    rng, sizes = Random(5), Counter()
    cases = [makers.small_position(rng, 8, 5, shaped=index % 2 == 0) for index in range(400)]
    for rows, mines in [*cases, (["?1?1?~?1?1?~??"], 4), (["F1?", "???", "?2?", "~??"], 3)]:
        fitting = brute_force.layouts(rows, mines)
        assert chances_of_layouts(rows, mines) == dict.fromkeys(fitting, Fraction(1, len(fitting))), rows
        sizes["~" in "".join(rows)] += len(fitting) > 2
    assert min(sizes[True], sizes[False]) > 10


def test_on_any_tiling_every_layout_that_fits_has_exactly_the_same_chance():
    several = 0
    for rng in graphs.seeded(300):
        rows, mines = graphs.small_position(rng, 6)
        fitting = brute_force.layouts(rows, mines)
        assert chances_of_layouts(rows, mines) == dict.fromkeys(fitting, Fraction(1, len(fitting))), rows
        several += len(fitting) > 2
    assert several > 50


def test_on_any_tiling_the_best_policy_wins_in_as_many_layouts_as_perfect_play():
    uncertain = 0
    for rng in graphs.seeded(300):
        rows, mines = graphs.small_position(rng, 7)
        position, wins = position_of(rows), game_tree.wins(rows, mines)
        cell, game, won = rng.choice(list(wins.by_first_move)), Autoplayer(position.topology, Budget()), 0
        for layout in brute_force.layouts(rows, mines):
            game.start(layout_on(position.topology, layout).cells, cell, position.cells)
            game.finish(list(Policy).index(Policy.BEST))
            won += game.won
        assert won == wins.by_first_move[cell], (rows, mines, cell)
        uncertain += 1 < won < wins.layouts
        if won in (0, wins.layouts):
            assert play_out(PlayOutRequest(position, mines, (cell,), "any", 3), range(3))["wins"] == 3 * bool(
                won
            )
    assert uncertain > 30


def test_draws_on_a_large_position_fit_it_and_follow_its_probabilities():
    rows, mines = makers.scattered_position(Random(1), 20, 16, 60)
    position, draws = position_of(rows), 400
    layouts, sums = FittingLayouts(position, mines, Budget()), Counter()
    for number in range(draws):
        layout = Layout(20, 16, layouts.draw(seeded_below(f"large/{number}")))
        assert layout.mines == mines
        assert all(
            shown in (HIDDEN, true) for shown, true in zip(position.cells, layout.numbers, strict=True)
        )
        sums.update(index for index, mine in enumerate(layout.cells) if mine)
    for index, chance in enumerate(mine_probabilities(position, mines)):
        if position.cells[index] == HIDDEN:
            assert abs(sums[index] - draws * chance) <= 5 * (draws * chance * (1 - chance)) ** 0.5


def test_a_seed_gives_the_same_dice_everywhere():
    dice = seeded_below("seed/0")
    assert [dice(bound) for bound in (1, 6, 1000, 10**30)] == [0, 1, 319, 373928768927407118360930423800]


def test_play_outs_win_as_often_as_perfect_play_however_they_are_split():
    rows, mines = ["???~", "?21?", "????"], 3
    wins = game_tree.wins(rows, mines)
    request = PlayOutRequest(position_of(rows), mines, tuple(wins.by_first_move), "tree", 1000)
    counts = play_out(request, range(1000))
    assert counts == play_out(request, range(123)) + play_out(request, range(123, 1000))
    first, *_ = candidates = summarise_play_outs(request, counts).candidates
    assert len({*wins.by_first_move.values()}) > 2
    for move in candidates:
        assert move.win_rate == pytest.approx(wins.by_first_move[move.cell] / wins.layouts, abs=0.05)
        assert move.interval[0] <= move.win_rate <= move.interval[1]
        assert move.lead == pytest.approx(move.win_rate - first.win_rate)


def test_candidates_are_played_on_the_same_layouts():
    request = PlayOutRequest(position_of("??/11"), 1, ((0, 0), (1, 0)), "same", 101)
    left, right = summarise_play_outs(request, play_out(request, range(101))).candidates
    assert 0 < left.wins == 101 - right.wins < 101


@pytest.mark.parametrize(("gain", "loss"), [(0.02, 0.02), (0.1, 0.03), (0.3, 0.4)])
def test_the_interval_of_a_lead_holds_the_truth_about_95_times_in_100(gain, loss):
    games, covered = 100, 0
    for gained in range(games + 1):
        for lost in range(games + 1 - gained):
            low, high = paired_interval(gained, lost, games)
            ways = comb(games, gained) * comb(games - gained, lost)
            chance = ways * gain**gained * loss**lost * (1 - gain - loss) ** (games - gained - lost)
            covered += chance * (low <= gain - loss <= high)
    assert 0.94 < covered < 0.99
