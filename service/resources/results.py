"""The shapes of results: a board, a solution and a verification. Jobs and batches carry them too."""

from marshmallow import Schema

from service.openapi.shapes import (
    BOOLEAN,
    CELL,
    CHANCE,
    INTEGER,
    NUMBER,
    STRING,
    grid_of,
    list_of,
    map_of,
    member,
    nested,
    one_of,
    or_null,
)
from solver_core.generation import Method, Rng, Strategy
from solver_core.logic import Logic
from solver_core.risk import Risk
from solver_core.solution import Reason


class LayoutStats(Schema):
    three_bv = member(INTEGER, "The fewest clicks that clear the board without flags.", data_key="3bv")
    openings = member(INTEGER, "Connected groups of zeros.")
    islands = member(INTEGER, "Connected groups of safe cells that no opening uncovers.")
    logic = member(or_null(one_of(Logic)), "The weakest rule set that clears it; null if none does.")


class BoardStats(LayoutStats):
    attempts = member(INTEGER, "Fresh deals made, this one included.")


class Checked(Schema):
    width = member(INTEGER)
    height = member(INTEGER)
    mines = member(INTEGER)
    first_click = member(or_null(CELL))
    no_guess = member(or_null(BOOLEAN), "Whether logic clears it from the first click; null without one.")
    code = member(STRING, "The size, the layout and the first click, for `/v1/boards/{code}`.")
    stats = nested(LayoutStats, "How hard it is.")


class Layout(Checked):
    mine_cells = member(list_of(CELL))
    grid = member(grid_of(INTEGER), "`grid[y][x]` is -1 for a mine, else the cell's number.")


class Board(Layout):
    first_click = member(CELL)
    no_guess = member(BOOLEAN, "Whether logic clears it from the first click. Checked under every strategy.")
    stats = nested(BoardStats, "How hard it is, and was to find.")
    seed = member(STRING, "Always text, so that a long number keeps its digits.")
    strategy = member(one_of(Strategy))
    rng = member(one_of(Rng))
    method = member(or_null(one_of([Method.UNIFORM, Method.REPAIR])), "The one used, for `no_guess`.")
    version = member(INTEGER)


class Step(Schema):
    logic = member(one_of(Logic), "The weakest rule set that proves it.")
    pattern = member(or_null(STRING), "A name such as `1-2-1`.")
    clues = member(list_of(CELL), "With the steps before it, these prove the step.")
    safe_cells = member(list_of(CELL))
    mine_cells = member(list_of(CELL))
    text = member(STRING, "The reasoning in a sentence.")


class Verification(Checked):
    position = member(or_null(list_of(STRING)), "What the player sees where logic runs out.")
    starts = member(list_of(CELL), "Without a first click: those that need no guess.", required=False)
    steps = nested(Step, "With `explain`: the solution path.", many=True, required=False)


class Alternative(Schema):
    cell = member(CELL)
    mine_probability = member(CHANCE)
    score = member(NUMBER, "Higher is better.")


class Move(Schema):
    cell = member(CELL)
    mine_probability = member(CHANCE)
    reason = member(one_of(Reason))
    text = member(STRING)
    win_probability = member(or_null(CHANCE), "Of the whole game, where that was searched.")
    alternatives = nested(Alternative, "The runners-up.", many=True)


class Solution(Schema):
    width = member(INTEGER)
    height = member(INTEGER)
    mines = member(or_null(INTEGER), "The total, if one was given.")
    position = member(list_of(STRING), "The position as it was read: digits, `?` and `F`.")
    legend = member(map_of(STRING), "What each of its symbols was taken to mean.")
    safe_cells = member(list_of(CELL), "Proved safe.")
    mine_cells = member(list_of(CELL), "Proved to be mines.")
    probabilities = member(
        or_null(grid_of(or_null(CHANCE))),
        "The chance of a mine; null on opened cells, and exactly 0 or 1 only where proved. "
        "Null without `mines`, `mines_left` or `density`.",
    )
    interior_probability = member(or_null(CHANCE), "Of a hidden cell that touches no clue.")
    prior = member(or_null(NUMBER), "Of any hidden cell, before the clues are read.")
    risk = member(or_null(grid_of(or_null(one_of(Risk)))), "`low` is under 30%, and `high` over 70%.")
    wrong_flags = member(list_of(CELL), "Flags on cells proved safe.")
    forced_guesses = member(grid_of(CELL), "Groups of cells that no later clue can tell apart.")
    dead_cells = member(list_of(CELL), "Cells that would show a number already known.")
    best_move = nested(Move, "Null with `advice=false`, or if there is none to give.", allow_none=True)
    steps = nested(Step, "With `explain`: why each safe cell and mine is one.", many=True, required=False)
    layouts = member(or_null(STRING), "With `exact`: how many layouts fit, in digits.", required=False)
    fractions = member(or_null(grid_of(or_null(STRING))), "With `exact`: such as `2/3`.", required=False)
