// Picks the step to show as a hint. The solver proves its steps from the clues alone; the player's
// flags only decide which of those proofs would be news.

import { groundsOf } from "../wording.js";

const touch = ([x, y], [otherX, otherY]) => Math.abs(x - otherX) <= 1 && Math.abs(y - otherY) <= 1;

const restsOn = (step, mine) => step.logic === "mine_count" || step.clues.some((clue) => touch(clue, mine));

/** The first step that opens a cell or, if that rests on mines not yet flagged, the step that finds those. */
function nextStep(steps, game) {
  const firstOpening = steps.findIndex((step) => step.safe_cells.length > 0);
  if (firstOpening < 0) return null;
  const isNewsFor = (step, earlier) =>
    earlier.mine_cells.some((mine) => !game.isFlagged(mine) && restsOn(step, mine));
  return steps
    .slice(0, firstOpening)
    .reduceRight((step, earlier) => (isNewsFor(step, earlier) ? earlier : step), steps[firstOpening]);
}

/** A step; or, on a board that needs a guess, a step that proves nothing and carries the `guess`. */
export function chooseHint(solution, game) {
  const { cell, text } = solution.best_move ?? {};
  return nextStep(solution.steps, game) ?? { guess: cell, text, clues: [], safe_cells: [], mine_cells: [] };
}

/** The cells of a hint that the player has yet to open or to flag. */
export function cellsToPlay(hint, game) {
  const toOpen = hint.guess ? [hint.guess] : hint.safe_cells;
  return [
    ...toOpen.filter((cell) => !game.isOpened(cell)),
    ...hint.mine_cells.filter((cell) => !game.isFlagged(cell)),
  ];
}

export function hintMessage(hint, game) {
  if (hint.guess) return { title: "Logic has run out.", text: hint.text, tone: "hint" };
  const warning = hint.safe_cells.some((cell) => game.isFlagged(cell))
    ? " A crossed-out flag is wrong: remove it."
    : "";
  return { title: `Hint, from ${groundsOf(hint)}.`, text: hint.text + warning, tone: "hint" };
}
