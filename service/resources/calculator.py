"""`/v1/calculator`."""

from flask import Response
from marshmallow import Schema

from service.openapi.replies import reply
from service.openapi.shapes import CHANCE, INTEGER, member, one_of, or_null
from service.reading.fields import Integer
from service.reading.parameters import Parameters, Values
from service.rendering import json_response
from service.resources.resource import Resource
from solver_core.calculator import MAX_NEIGHBOURS, calculate
from solver_core.risk import Risk

blueprint = Resource("calculator", __name__, description="The odds around one clue.")


class CalculatorParameters(Parameters):
    adjacent = Integer("The clue's mines that are yet to be found.", 0, maximum=MAX_NEIGHBOURS, required=True)
    unrevealed = Integer("The cells where they may be.", 1, maximum=MAX_NEIGHBOURS, required=True)
    remaining = Integer("The mines yet to be found on the whole board.", 0)


class Calculation(Schema):
    mine_probability = member(CHANCE, "`adjacent` over `unrevealed`.")
    safe_probability = member(CHANCE)
    mines_in_group = member(INTEGER)
    mines_elsewhere = member(or_null(INTEGER), "Null without `remaining`.")
    risk = member(one_of(Risk))
    safe_after_one_safe = member(or_null(CHANCE), "That a second cell is safe once one was, if that can be.")


@blueprint.operation(
    "GET", "/v1/calculator", takes=CalculatorParameters, replies={200: reply("The odds.", Calculation)}
)
def calculate_odds(values: Values) -> Response:
    """Calculate one clue's odds

    The clue is taken alone. Where clues overlap, only `/v1/solve` is right.
    """
    return json_response(calculate(**values))
