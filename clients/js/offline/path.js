// Reads a board's stored solution path: checks it, and learns what each step takes from those before it.

import { invalid } from "./errors.js";
import { LocalGame } from "./game.js";
import { MINE } from "./neighbours.js";

/** @import { Cell, Step } from "../noguess.js" */
/** @import { Playable } from "./game.js" */

/**
 * @typedef {object} PathStep
 * @property {Step} step
 * @property {Cell[]} mustBeOpen The cells that it takes as safe, and its clues.
 * @property {Cell[]} mines The cells that it takes as mines.
 */

/**
 * The steps that need more than one clue, in order. Each uses what was known around its clues when the path
 * reached it, or, if it counts the mines, all that was known.
 * @param {LocalGame<Playable>["board"]} board
 * @returns {PathStep[]}
 */
export function hardStepsOf(board) {
  const { steps, first_click, grid } = board;
  if (!Array.isArray(steps) || !first_click) {
    throw invalid("Hints need the board's steps and first_click. Generate it with explain=true.");
  }
  const game = new LocalGame(board);
  const everyCell = grid.flatMap((row, y) => row.map((_, x) => /** @type {Cell} */ ([x, y])));
  const isKnownMine = grid.map((row) => row.map(() => false));
  const isMine = (/** @type {Cell} */ [x, y]) => grid[y][x] === MINE;
  /** @type {(cells: Cell[], holds: (cell: Cell) => boolean) => boolean} */
  const all = (cells, holds) =>
    Array.isArray(cells) && cells.every((cell) => Array.isArray(cell) && game.has(cell) && holds(cell));

  const hardSteps = [];
  game.play("open", first_click);
  for (const [place, step] of steps.entries()) {
    const fits =
      all(step?.clues, (cell) => game.isOpened(cell)) &&
      all(step.safe_cells, (cell) => game.isHidden(cell) && !isMine(cell)) &&
      all(step.mine_cells, isMine);
    if (!fits) throw invalid(`steps[${place}] does not fit this board and its first_click.`);
    if (step.logic !== "single") {
      const used =
        step.logic === "mine_count"
          ? everyCell
          : step.clues.flatMap((clue) => [clue, ...game.neighbours(clue)]);
      const mustBeOpen = used.filter((cell) => game.isOpened(cell));
      hardSteps.push({ step, mustBeOpen, mines: used.filter(([x, y]) => isKnownMine[y][x]) });
    }
    game.replay(step.safe_cells.map((cell) => ({ action: "open", cell })));
    for (const [x, y] of step.mine_cells) isKnownMine[y][x] = true;
  }
  return hardSteps;
}
