"""Scores the cells that a request names as `candidates`, on the same scale as the best move."""

from collections.abc import Sequence
from dataclasses import replace

from solver_core.board import Cell, cells_marked
from solver_core.kernels.play.position_adviser import Consultation
from solver_core.solving.advice import OVERLOOKED, SCORE_DIGITS, Appraisal, Ground, appraised, rescaled
from solver_core.solving.explanation.wording import in_reading_order
from solver_core.solving.solution import Candidate, Move, Reason, SolveRequest, Verdict, check_candidate_count

_SEARCHED_LATER = (
    "A full search, longer than the adviser allows itself at this effort, shows that this cell is better."
)
_TOO_LARGE = "The position is too large to look ahead from this cell, so its score rests on its safety alone."


def weigh_candidates(
    consultation: Consultation,
    request: SolveRequest,
    verdicts: bytes,
    packed_probabilities: bytes,
    move: Move | None,
) -> tuple[Move | None, tuple[Candidate, ...]]:
    """Also gives the best move again, with its chance to win if that has now been searched."""
    position, probabilities = request.position, memoryview(packed_probabilities).cast("d")
    cells = listed_candidates(request.candidates or (), verdicts, position.width)
    if move is None:
        return None, tuple(Candidate(cell, 1.0, 0.0, 0.0, 0.0, None) for cell in cells)
    openable = [cell for cell in cells if verdicts[position.index(cell)] != Verdict.MINE]
    progress = dict(zip(openable, consultation.progress(openable), strict=True))
    appraisals = appraised(consultation, list(dict.fromkeys([move.cell, *openable])))
    if move.win_probability is None:
        is_settled = Verdict.UNDECIDED not in verdicts
        move = replace(move, win_probability=1.0 if is_settled else _chance_to_win(appraisals.get(move.cell)))
    known_scores = {move.cell: move.score} | {other.cell: other.score for other in move.alternatives}

    def figures(cell: Cell) -> Candidate:
        risk, appraisal = probabilities[position.index(cell)], appraisals.get(cell)
        if risk == 1:
            return Candidate(cell, 1.0, 0.0, 0.0, None if move.win_probability is None else 0.0, None)
        score, note = round(1 - risk, SCORE_DIGITS), None
        if appraisal and move.reason != Reason.SAFE:
            score = known_scores.get(cell, _score(appraisal, appraisals[move.cell], move))
            note = _note(appraisal) if score > move.score else None
        chance = min(round(progress[cell], SCORE_DIGITS), 1 - risk)
        win_probability = move.win_probability if risk == 0 else _chance_to_win(appraisal)
        return Candidate(cell, risk, chance, score, win_probability, note)

    return move, tuple(map(figures, cells))


def listed_candidates(candidates: Sequence[Cell] | str, verdicts: bytes, width: int) -> tuple[Cell, ...]:
    """The candidates as cells, with "all" spelt out."""
    if not isinstance(candidates, str):
        return tuple(candidates)
    openable = (Verdict.UNDECIDED, Verdict.SAFE)
    check_candidate_count(sum(map(verdicts.count, openable)))
    return in_reading_order(cell for verdict in openable for cell in cells_marked(verdicts, verdict, width))


def _chance_to_win(appraisal: Appraisal | None) -> float | None:
    return round(appraisal.score, SCORE_DIGITS) if appraisal and appraisal.ground == Ground.ENDGAME else None


def _score(appraisal: Appraisal, of_best: Appraisal, move: Move) -> float:
    if appraisal.ground == Ground.ENDGAME and move.reason == Reason.ENDGAME:
        return round(appraisal.score, SCORE_DIGITS)
    score = rescaled(appraisal, of_best, move.score)
    if appraisal.is_exact or move.reason in (Reason.LOOKAHEAD, Reason.SAFEST):
        return score
    # The estimate was against the look-ahead's own pick, and the best move is no worse than that.
    return min(score, move.score)


def _note(appraisal: Appraisal) -> str:
    if appraisal.is_exact:
        return _SEARCHED_LATER
    return _TOO_LARGE if appraisal.ground == Ground.SAFEST else OVERLOOKED
