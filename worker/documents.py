"""The core's results as JSON. A document depends on its request alone, so its bytes can be cached."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

import orjson
from orjson import Fragment

from noguess.problems import Document
from solver_core.board import Cell, Layout
from solver_core.formats import encode_code
from solver_core.generation import Board, GenerateRequest, Stats
from solver_core.kernels.json_grids import cell_list, index_doubles, number_grid, palette_grid
from solver_core.risk import risk_of
from solver_core.solution import Solution, Verdict
from solver_core.verification import Verification, VerifyRequest


def board_document(request: GenerateRequest, board: Board) -> bytes:
    return orjson.dumps(
        {
            **_size(board.layout),
            "seed": request.seed,
            "first_click": board.first_click,
            "strategy": request.strategy,
            "rng": request.rng,
            "method": board.method,
            "version": request.version,
            **_cells(board.layout),
            "no_guess": board.no_guess,
            "code": encode_code(board.layout, board.first_click),
            "stats": {**_stats(board.stats), "attempts": board.stats.attempts},
        }
    )


def verification_document(request: VerifyRequest, verification: Verification) -> bytes:
    document: Document = {
        **_size(request.layout),
        "first_click": request.first_click,
        "no_guess": verification.no_guess,
        "code": encode_code(request.layout, request.first_click),
        "stats": _stats(verification.stats),
        "position": None if verification.position is None else verification.position.rows,
    }
    if verification.starts is not None:
        document["starts"] = verification.starts
    if request.explain:
        document["steps"] = verification.steps
    return orjson.dumps(document)


def layout_document(layout: Layout, first_click: Cell | None, verified: Mapping[str, Any]) -> bytes:
    """A board less what its code cannot know. `verified` is the layout's verification document."""
    return orjson.dumps(
        {
            **_size(layout),
            "first_click": first_click,
            **_cells(layout),
            "no_guess": verified["no_guess"],
            "code": verified["code"],
            "stats": verified["stats"],
        }
    )


def solution_document(solution: Solution, legend: Mapping[str, str]) -> bytes:
    position = solution.position
    probabilities, risk = _probability_grids(solution)
    document: Document = {
        "width": position.width,
        "height": position.height,
        "mines": solution.mines,
        "position": position.rows,
        "legend": dict(sorted(legend.items())),
        "safe_cells": Fragment(cell_list(solution.verdicts, Verdict.SAFE, position.width)),
        "mine_cells": Fragment(cell_list(solution.verdicts, Verdict.MINE, position.width)),
        "probabilities": probabilities,
        "interior_probability": solution.interior_probability,
        "prior": solution.prior,
        "risk": risk,
        "wrong_flags": solution.wrong_flags,
        "forced_guesses": solution.forced_guesses,
        "dead_cells": solution.dead_cells,
        "best_move": solution.best_move,
    }
    if solution.steps is not None:
        document["steps"] = solution.steps
    if solution.layouts is not None or solution.fractions is not None:
        document["layouts"] = None if solution.layouts is None else _digits(solution.layouts)
        document["fractions"] = solution.fractions and _fraction_texts(solution.fractions)
    return orjson.dumps(document)


def _size(layout: Layout) -> Document:
    return {"width": layout.width, "height": layout.height, "mines": layout.mines}


def _cells(layout: Layout) -> Document:
    return {
        "mine_cells": Fragment(cell_list(layout.cells, 1, layout.width)),
        "grid": Fragment(number_grid(layout.cells, layout.width)),
    }


def _stats(stats: Stats) -> Document:
    return {"3bv": stats.three_bv, "openings": stats.openings, "islands": stats.islands, "logic": stats.logic}


def _probability_grids(solution: Solution) -> tuple[Fragment | None, Fragment | None]:
    if solution.packed_probabilities is None:
        return None, None
    width = solution.position.width
    indexes, chances = index_doubles(solution.packed_probabilities)
    risks = [None if chance is None else risk_of(chance) for chance in chances]
    return (
        Fragment(palette_grid(indexes, width, orjson.dumps(chances))),
        Fragment(palette_grid(indexes, width, orjson.dumps(risks))),
    )


def _digits(number: int) -> str:
    # str() refuses an int of over 4,300 digits, and lifting that limit would lift it for request parsing too.
    return str(Decimal(number))


def _fraction_texts(rows: Iterable[Iterable[Fraction | None]]) -> list[list[str | None]]:
    digits = cache(_digits)

    def text(fraction: Fraction) -> str:
        if fraction.denominator == 1:
            return digits(fraction.numerator)
        return f"{digits(fraction.numerator)}/{digits(fraction.denominator)}"

    return [[None if fraction is None else text(fraction) for fraction in row] for row in rows]
