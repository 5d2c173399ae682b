"""Proofs that no board meets a request, and advice on what to relax."""

from solver_core.errors import ImpossibleBoard
from solver_core.generation.request import GenerateRequest, Method, Strategy


def refuse_if_impossible(request: GenerateRequest) -> None:
    """The proofs that need no search."""
    if request.width == 2 or request.height == 2:
        _refuse_odd_ladder(request)
    if request.min_3bv is not None and request.min_3bv > (most := most_3bv(request)):
        raise ImpossibleBoard(f"{_board(request)} has a 3BV of at most {most}. Lower min_3bv.")
    if request.max_3bv == 0 and request.mines < request.width * request.height:
        raise ImpossibleBoard("A board with a safe cell has a 3BV of at least 1. Raise max_3bv.")


def _refuse_odd_ladder(request: GenerateRequest) -> None:
    # The two cells of a rung touch the same clues, and an odd total leaves some rung with one mine.
    if request.strategy is Strategy.NO_GUESS and request.mines % 2:
        raise ImpossibleBoard(
            f"{_board(request)} always needs a guess: on a board 2 cells across, an odd number of mines "
            "leaves a 50/50. Ask for an even number, or another size."
        )


def most_3bv(request: GenerateRequest) -> int:
    safe = request.width * request.height - request.mines
    if request.strategy in (Strategy.NO_GUESS, Strategy.OPENING):
        safe -= request.cells_kept_clear - 1  # the first click clears them all
    # Each click can be assigned a mine's neighbour of its own: that cell, or one on the opening's rim.
    return min(safe, max(8 * request.mines, 1))


def no_layout_qualifies(request: GenerateRequest) -> ImpossibleBoard:
    x, y = request.first_click
    fault = "misses the limits" if request.has_limits else "needs a guess"
    if request.has_limits and request.strategy is Strategy.NO_GUESS:
        fault = "needs a guess or misses the limits"
    return ImpossibleBoard(
        f"{_board(request)} always {fault} from {x},{y}: every layout was tried. "
        f"{_advice([*_limits_to_relax(request), 'change the size, the mines or first_click'])}"
    )


def what_to_relax(request: GenerateRequest, method: Method | None) -> str:
    options = _limits_to_relax(request)
    if method is Method.UNIFORM:
        options.append("use method repair")
    return _advice([*options, "change the number of mines" if request.has_limits else "ask for fewer mines"])


def _limits_to_relax(request: GenerateRequest) -> list[str]:
    changes = {"min_logic": "lower", "max_logic": "raise", "min_3bv": "lower", "max_3bv": "raise"}
    return [f"{change} {name}" for name, change in changes.items() if getattr(request, name) is not None]


def _advice(options: list[str]) -> str:
    return ", or ".join(options).capitalize() + "."


def _board(request: GenerateRequest) -> str:
    return f"A {request.width}x{request.height} board with {request.mines} mine{'s' * (request.mines != 1)}"
