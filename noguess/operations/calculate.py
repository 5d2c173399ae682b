"""The odds around one clue. `solver_core.solving.calculator.calculate` takes these parameters as they are."""

from marshmallow.fields import Integer

from noguess.schemas.parameters import Parameters, Whole, about
from noguess.schemas.replies import Reply, chance, one_of, or_null
from solver_core.solving.calculator import MAX_NEIGHBOURS
from solver_core.solving.risk import Risk


class CalculatorParameters(Parameters):
    adjacent = Whole(
        0, required=True, **about("The clue's mines that are yet to be found.", maximum=MAX_NEIGHBOURS)
    )
    unrevealed = Whole(1, required=True, **about("The cells where they may be.", maximum=MAX_NEIGHBOURS))
    remaining = Whole(0, **about("The mines yet to be found on the whole board."))


class CalculationReply(Reply):
    mine_probability = chance(**about("`adjacent` over `unrevealed`."))
    safe_probability = chance()
    mines_in_group = Integer()
    mines_elsewhere = Integer(**or_null("Null without `remaining`."))
    risk = one_of(Risk)
    safe_after_one_safe = chance(**or_null("That a second cell is safe once one was, if that can be."))
