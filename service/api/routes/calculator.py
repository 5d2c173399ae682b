"""`/v1/calculator`."""

from flask import Response

from noguess.operations.calculate import CalculationReply, CalculatorParameters
from noguess.schemas.parameters import Values
from service.api.answering import json_response
from service.api.describing import gives
from service.api.routing import Routes
from solver_core.solving.calculator import calculate

blueprint = Routes("calculator", "The odds around one clue.")


@blueprint.add("GET /v1/calculator", CalculatorParameters, gives("The odds.", CalculationReply))
def calculate_odds(values: Values) -> Response:
    """Calculate one clue's odds

    The clue is taken alone. Where clues overlap, only `/v1/solve` is right.
    """
    return json_response(calculate(**values))
