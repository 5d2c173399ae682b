// The steps that hints make for themselves, in the words of solver_core/solving/explanation/.

/** @import { Cell, Step } from "../noguess.js" */

/** @typedef {{cell: Cell, number: number, unopened: Cell[]}} Clue */

const MOST_NAMED = 8;

/** @param {Cell} cell */
export const firstClickStep = (cell) => single([], [cell], [], "The first click is given");

/**
 * @param {Clue} clue Its other unopened neighbours are known mines.
 * @param {Cell[]} safe
 */
export function safeStep({ cell, number }, safe) {
  const reason = number
    ? `already touches ${number} known ${number === 1 ? "mine" : "mines"}`
    : "touches no mine";
  return single([cell], safe, [], `The ${number} at (${cell}) ${reason}`);
}

/** @param {Clue} clue It has as many unopened neighbours as its number. */
export function mineStep({ cell, number, unopened }) {
  const need =
    number === 1
      ? "1 mine and has only one cell left for it"
      : `${number} mines and has only ${number} cells left for them`;
  return single([cell], [], unopened, `The ${number} at (${cell}) needs ${need}`);
}

/** @param {Step[]} steps Several from `mineStep`, to be told as one. */
export function joinedMineStep(steps) {
  const clues = steps.flatMap((step) => step.clues);
  const mines = distinct(steps.flatMap((step) => step.mine_cells)).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  return single(
    clues,
    [],
    mines,
    `The clues at ${names(clues)} each have only as many cells left as they need mines`,
  );
}

/** @param {Cell[]} cells */
export const distinct = (cells) => [...new Map(cells.map((cell) => [String(cell), cell])).values()];

/** @type {(clues: Cell[], safe_cells: Cell[], mine_cells: Cell[], reason: string) => Step} */
function single(clues, safe_cells, mine_cells, reason) {
  const [cells, one, several] = safe_cells.length
    ? [safe_cells, "is safe", "are safe"]
    : [mine_cells, "is a mine", "are mines"];
  const text = `${reason}, so ${names(cells)} ${cells.length === 1 ? one : several}.`;
  return { logic: "single", pattern: null, clues, safe_cells, mine_cells, text };
}

/** @param {Cell[]} cells */
function names(cells) {
  const [first, ...others] = cells.map((cell) => `(${cell})`);
  if (cells.length > MOST_NAMED) return `${first} and ${others.length} other cells`;
  const last = others.pop();
  return [first, ...others].join(", ") + (last ? ` and ${last}` : "");
}
