// Hints from a board's stored solution path, for a player who need not have followed it.
//
// A step of the path leans on what the steps before it decided around its clues, or, if it counts the mines,
// anywhere. It is *usable* once its clues and the safe cells that it leans on are open, and the mines that it
// leans on come from usable steps. The first step with an unopened safe cell always is, unless the first click
// or the neighbour of a zero is still unopened, and those are hints too. So hints last as long as the path.

import { checkNotOver, invalid } from "./errors.js";
import { LocalGame } from "./game.js";
import { MINE } from "./neighbours.js";

/** @import { Cell, Step } from "../noguess.js" */
/** @import { Playable } from "./game.js" */

/** @typedef {LocalGame<Playable>} Game */
/**
 * @typedef {object} PathHint
 * @property {Cell} cell A safe cell that is not open yet.
 * @property {boolean} wrong_flag Whether it has a flag, which must come off before it can be opened.
 * @property {Cell[]} clues The numbers that the steps use, in the order of their use.
 * @property {Step[]} steps The reasoning, whose last step proves `cell`. Some of their cells may be open.
 */
/**
 * @typedef {object} PathStep
 * @property {Step} step
 * @property {number} place In the path.
 * @property {Cell[]} mustBeOpen
 * @property {[Cell, PathStep][]} mines Those around its clues that it leans on, each with its proof.
 * @property {Cell[]} opens With the cells that zeros open in turn.
 */
/** @typedef {{opening: Cell[], steps: PathStep[]}} Path `opening` is what the first click opens. */

/** @type {WeakMap<Game, Path>} */
const paths = new WeakMap();

/**
 * The shortest way to a safe cell that the board's `steps` give from here. It leads to a wrong flag if they
 * prove one. It takes as given the flags that they prove right, and no others. Shortest means the fewest
 * clues, and of equal ways it takes the nearest to the last move.
 *
 * It throws `game_over` after the end, and `invalid_request` if the board has no `steps` of its own.
 * @param {Game} game
 * @returns {PathHint | null} Null if the path has run out, as it does on a board that needs a guess.
 */
export function nextHint(game) {
  checkNotOver(game);
  const path = paths.get(game) ?? readPath(game.board);
  paths.set(game, path);

  const usable = usableSteps(game, path);
  const given = stepsOffThePath(game, path).map((step) => ({
    step,
    place: -1,
    mustBeOpen: [],
    mines: [],
    opens: [],
  }));
  const ends = [...given, ...usable];
  /** @param {(cell: Cell) => boolean} isWanted */
  const goalsWhere = (isWanted) =>
    ends.flatMap((end) => end.step.safe_cells.filter(isWanted).map((cell) => ({ cell, end })));
  const wrongFlags = goalsWhere((cell) => game.isFlagged(cell));
  const goals = wrongFlags.length ? wrongFlags : goalsWhere((cell) => game.isHidden(cell));

  const last = game.moves.at(-1)?.cell ?? game.board.first_click ?? [0, 0];
  const distance = (/** @type {Cell} */ [x, y]) => Math.hypot(x - last[0], y - last[1]);
  goals.sort((first, second) => distance(first.cell) - distance(second.cell));
  /** @type {{cell: Cell, way: PathStep[], length: number} | null} */
  let best = null;
  const tried = new Set();
  for (const { cell, end } of goals) {
    if (tried.has(end)) continue;
    tried.add(end);
    const found = wayTo(end, game, path, best ? best.length : Infinity);
    if (found) best = { cell, ...found };
  }
  if (!best) return null;
  const steps = best.way.sort((first, second) => first.place - second.place).map(({ step }) => step);
  const clues = new Map(steps.flatMap((step) => step.clues).map((clue) => [String(clue), clue]));
  return { cell: best.cell, wrong_flag: wrongFlags.length > 0, clues: [...clues.values()], steps };
}

/**
 * Plays the path, to check it and to learn what each step leans on.
 * @param {Game["board"]} board
 * @returns {Path}
 */
function readPath(board) {
  const { steps, first_click, grid } = board;
  if (!Array.isArray(steps) || !first_click) {
    throw invalid("Hints need the board's steps and first_click. Generate it with explain=true.");
  }
  const game = new LocalGame(board);
  /** @param {Cell} cell */
  const open = (cell) => (!game.over && game.play("open", cell) ? game.changedCells : []);
  const isMine = (/** @type {Cell} */ [x, y]) => grid[y][x] === MINE;
  /** @type {(cells: Cell[], holds: (cell: Cell) => boolean) => boolean} */
  const all = (cells, holds) =>
    Array.isArray(cells) && cells.every((cell) => Array.isArray(cell) && game.has(cell) && holds(cell));
  /** @type {Map<string, PathStep>} */
  const proofs = new Map();

  /** @type {Path} */
  const path = { opening: open(first_click), steps: [] };
  for (const [place, step] of steps.entries()) {
    const fits =
      all(step?.clues, (cell) => game.isOpened(cell)) &&
      all(step.safe_cells, (cell) => game.isHidden(cell) && !isMine(cell)) &&
      all(step.mine_cells, isMine);
    if (!fits) throw invalid(`steps[${place}] does not fit this board and its first_click.`);
    const around = step.clues.flatMap((clue) => game.neighbours(clue));
    // A clue that has all its mines clears its other cells, whichever of those are open.
    const isFullClue = step.logic === "single" && step.safe_cells.length > 0;
    /** @type {PathStep} */
    const read = {
      step,
      place,
      mustBeOpen: [...step.clues, ...(isFullClue ? [] : around.filter((cell) => game.isOpened(cell)))],
      mines: around.flatMap((cell) => {
        const proof = proofs.get(String(cell));
        return proof ? [/** @type {[Cell, PathStep]} */ ([cell, proof])] : [];
      }),
      opens: step.safe_cells.flatMap(open),
    };
    for (const cell of step.mine_cells) proofs.set(String(cell), read);
    path.steps.push(read);
  }
  return path;
}

/**
 * @param {Game} game
 * @param {Path} path
 */
function usableSteps(game, { opening, steps }) {
  const isOpened = (/** @type {Cell} */ cell) => game.isOpened(cell);
  /** @type {Set<PathStep>} */
  const usable = new Set();
  let isAllOpenSoFar = opening.every(isOpened);
  for (const each of steps) {
    const isUsable = countsMines(each)
      ? isAllOpenSoFar
      : each.mustBeOpen.every(isOpened) && each.mines.every(([, proof]) => usable.has(proof));
    if (isUsable) usable.add(each);
    isAllOpenSoFar &&= each.opens.every(isOpened);
  }
  return usable;
}

/** @param {PathStep} each */
const countsMines = ({ step }) => step.logic === "mine_count";

/**
 * The path has no step for the first click, nor for the neighbours of a zero, which a flag can keep hidden.
 * @param {Game} game
 * @param {Path} path
 * @returns {Step[]}
 */
function stepsOffThePath(game, { opening: [first] }) {
  /** @type {(clues: Cell[], cell: Cell, reason: string) => Step} */
  const step = (clues, cell, reason) => {
    const text = `${reason}, so (${cell}) is safe.`;
    return { logic: "single", pattern: null, clues, safe_cells: [cell], mine_cells: [], text };
  };
  const steps = first && !game.isOpened(first) ? [step([], first, "The first click is given")] : [];
  // Only a cell that has, or once had, a flag can be left beside a zero.
  const flagged = game.moves.filter(({ action, cell }) => action === "flag" && !game.isOpened(cell));
  for (const { cell } of flagged) {
    const zero = game.neighbours(cell).find(([x, y]) => game.isOpened([x, y]) && game.board.grid[y][x] === 0);
    if (zero) steps.push(step([zero], cell, `The 0 at (${zero}) touches no mine`));
  }
  return steps;
}

/**
 * A usable step, with the proofs of the mines that it leans on and that have no flag, and so on back.
 * @param {PathStep} end
 * @param {Game} game
 * @param {Path} path
 * @param {number} limit It gives null unless the way is shorter than this.
 */
function wayTo(end, game, path, limit) {
  const way = new Set([end]);
  let length = 0;
  for (const each of way) {
    length += each.step.clues.length;
    if (length >= limit) return null;
    for (const [mine, proof] of countsMines(each) ? minesBefore(each, path) : each.mines) {
      if (!game.isFlagged(mine)) way.add(proof);
    }
  }
  return { way: [...way], length };
}

/**
 * @param {PathStep} end
 * @param {Path} path
 * @returns {[Cell, PathStep][]}
 */
const minesBefore = ({ place }, { steps }) =>
  steps
    .slice(0, place)
    .flatMap((proof) => proof.step.mine_cells.map((mine) => /** @type {[Cell, PathStep]} */ ([mine, proof])));
