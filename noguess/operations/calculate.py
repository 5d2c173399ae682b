"""The odds around one clue. `solver_core.calculator.calculate` takes these parameters as they are."""

from marshmallow.fields import Integer

from noguess.parameters import Parameters, Whole, about
from noguess.replies import Reply, chance, one_of
from solver_core.calculator import MAX_NEIGHBOURS
from solver_core.risk import Risk


class CalculatorParameters(Parameters):
    adjacent = Whole(
        0, required=True, metadata=about("The clue's mines that are yet to be found.", maximum=MAX_NEIGHBOURS)
    )
    unrevealed = Whole(
        1, required=True, metadata=about("The cells where they may be.", maximum=MAX_NEIGHBOURS)
    )
    remaining = Whole(0, metadata=about("The mines yet to be found on the whole board."))


class CalculationReply(Reply):
    mine_probability = chance(metadata=about("`adjacent` over `unrevealed`."))
    safe_probability = chance()
    mines_in_group = Integer()
    mines_elsewhere = Integer(allow_none=True, metadata=about("Null without `remaining`."))
    risk = one_of(Risk)
    safe_after_one_safe = chance(
        allow_none=True, metadata=about("That a second cell is safe once one was, if that can be.")
    )
