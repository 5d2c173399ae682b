"""The sentences are read back, and each claim in them is checked."""

import re
from collections import Counter
from random import Random

import pytest

from solver_core.solving.explanation import explain_position
from tests.grids import position_of
from tests.reference import graphs, makers
from tests.reference.backtracking import count, forced
from tests.reference.grid import clue_at, hidden_cells, subtract


def cells_in(text):
    return [(int(x), int(y)) for x, y in re.findall(r"\((\d+),(\d+)\)", text)]


def verdicts_in(text):
    clauses = re.findall(r"(.*?) (?:is|are) (safe|a mine|mines)", text)
    return {cell: state != "safe" for cells, state in clauses for cell in cells_in(cells)}


def on_squares(count):
    rng = Random(1)
    return (makers.scattered_position(rng, 7, 5, rng.randint(6, 12), 0.35) for _ in range(count))


def on_graphs(count):
    return (graphs.scattered_position(rng, 24) for rng in graphs.seeded(count))


def steps_with_knowledge(logic, positions):
    for rows, mines in positions:
        known = {}
        for step in explain_position(position_of(rows), mines):
            if step.logic == logic:
                yield rows, mines, known, step
            known = known | dict.fromkeys(step.safe_cells, False) | dict.fromkeys(step.mine_cells, True)


@pytest.mark.parametrize("positions", [on_squares, on_graphs])
def test_each_link_of_a_supposition_follows_from_the_links_told_before_it(positions):
    seen = Counter()
    for rows, _, known, step in steps_with_knowledge("enumeration", positions(900)):
        first, *links, last = step.text.split(". ")
        assert verdicts_in(last) == {cell: not mine for cell, mine in verdicts_in(first).items()}
        supposed = before_split = known | verdicts_in(first)
        for link in links:
            premise, _, claim = re.sub(", so | together, ", "|", link).partition("|")
            if link.startswith("Try"):
                before_split = supposed if "mine" in link else before_split
                supposed = before_split | dict.fromkeys(cells_in(link), "mine" in link)
                seen["cases"] += 1
                continue
            clues = [subtract(clue_at(rows, cell), supposed) for cell in cells_in(premise)]
            if claim:
                assert verdicts_in(claim).items() <= forced(clues).items(), step.text
                supposed = supposed | (forced(clues) if "other cells" in claim else verdicts_in(claim))
            else:
                assert forced(clues) is None, step.text
                assert ("too many" in link) == (clues[0].need < 0), step.text
            seen[len(clues), bool(claim)] += 1
        assert links[-1].startswith("Then")
    assert set(seen) >= {"cases", (1, False), (1, True), (2, False), (2, True)}


@pytest.mark.parametrize("positions", [on_squares, on_graphs])
def test_the_figures_in_a_count_are_right(positions):
    seen = Counter()
    for rows, mines, known, step in steps_with_knowledge("mine_count", positions(500)):
        left = mines - sum(known.values())
        assert step.text.startswith(f"{left or 'No'} mine")
        supposed = verdicts_in(step.text.split(". ")[1]) if "Suppose" in step.text else {}
        clues = [subtract(clue_at(rows, cell), known | supposed) for cell in step.clues]
        cells = [cell for cell in hidden_cells(rows) if cell not in known | supposed] if supposed else []
        totals = [total + sum(supposed.values()) for total in range(36) if count(clues, cells, total)[0]]
        figures = {"at least {} ": totals[0], "[Aa]t most {} ": totals[-1]}
        for phrase, figure in figures.items():
            for stated in re.findall(phrase.format(r"(\d+)"), step.text):
                assert int(stated) == figure, step.text
                seen[phrase] += 1
        if "must go next to" in step.text:
            assert totals[0] == left, step.text
            seen["all"] += 1
    assert len(seen) == 3


@pytest.mark.parametrize(
    ("position", "mines", "text"),
    [
        ("0?", None, "The 0 at (0,0) touches no mine, so (1,0) is safe."),
        ("1?", None, "The 1 at (0,0) needs 1 mine and has only one cell left for it, so (1,0) is a mine."),
        (
            "?2?",
            None,
            "The 2 at (1,0) needs 2 mines and has only 2 cells left for them, so (0,0) and (2,0) are mines.",
        ),
        ("1?1?", None, "The 1 at (2,0) already touches 1 known mine, so (3,0) is safe."),
        ("?", 1, "1 mine is left to find. That is one for each undecided cell, so (0,0) is a mine."),
        ("?" * 20, 0, "No mine is left to find. So (0,0) and 19 other cells are safe."),
    ],
)
def test_the_last_step_reads_plainly(position, mines, text):
    assert explain_position(position_of(position), mines)[-1].text == text


def test_a_total_between_two_that_fit_is_not_called_too_high_or_too_low():
    steps = explain_position(position_of("??2?/??42/2?3?/11??"), 5)
    assert any("uses exactly 2 mines in all. So (0,0) is a mine." in step.text for step in steps)
