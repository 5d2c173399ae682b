// The rules of Minesweeper, on a board that the service dealt.
// They are those of solver_core/board/game.py, and tests/game_vectors.json holds both to the same games.

import { FLAG, HIDDEN, VOID } from "../looks.js";
import { Seen } from "./seen.js";

/** @import { Cell } from "../looks.js" */
/** @import { Schemas } from "../noguess.js" */

/** @typedef {"open" | "flag" | "unflag" | "chord"} Action */
/** @typedef {{action: Action, cell: Cell, seconds?: number | null}} Move */
/** @typedef {Schemas["Board"] | Schemas["Layout"]} Board A reply of /v1/generate or /v1/boards. */

const MINE = -1;

export class Game extends Seen {
  #safeCellsLeft;
  /**
   * For each move, the cells that it changed and what they were before.
   * @type {[Cell, string][][]}
   */
  #changes = [];
  /**
   * The moves so far, as the API takes them.
   * @type {Move[]}
   */
  moves = [];
  /**
   * The mines that the last move opened.
   * @type {Cell[]}
   */
  hitMines = [];

  /** @param {Board} board */
  constructor(board) {
    super(board.grid.map((row) => row.map((value) => (value === null ? VOID : HIDDEN))));
    this.board = board;
    this.mines = board.mines;
    this.#safeCellsLeft = board.grid.flat().filter((value) => value !== null && value !== MINE).length;
  }

  get won() {
    return this.#safeCellsLeft === 0 && !this.lost;
  }

  get lost() {
    return this.hitMines.length > 0;
  }

  get over() {
    return this.won || this.lost;
  }

  /**
   * Tells whether the move changed anything.
   * @param {Action} action
   * @param {Cell} cell
   * @param {number | null} [seconds]
   */
  play(action, cell, seconds) {
    this.moves.push({ action, cell, seconds });
    this.#changes.push([]);
    if (action === "flag" && this.isHidden(cell)) this.#show(cell, FLAG);
    if (action === "unflag" && this.isFlagged(cell)) this.#show(cell, HIDDEN);
    if (action === "open") this.#open([cell]);
    if (action === "chord" && this.isOpened(cell)) this.#open(this.#chord(cell));
    return Boolean(this.#changes.at(-1)?.length) || this.lost;
  }

  /**
   * Makes recorded moves, up to any that is off the board or comes after the end.
   * @param {Move[]} moves
   */
  replay(moves) {
    for (const { action, cell, seconds } of moves) {
      if (this.over || !this.has(cell)) return;
      this.play(action, cell, seconds);
    }
  }

  undo() {
    this.moves.pop();
    this.hitMines = [];
    for (const [[x, y], symbol] of this.#changes.pop() ?? []) {
      if (this.isOpened([x, y])) this.#safeCellsLeft += 1;
      this.symbols[y][x] = symbol;
    }
  }

  /** @param {Cell} cell */
  #valueAt([x, y]) {
    return this.board.grid[y][x];
  }

  /**
   * @param {Cell} cell
   * @param {string} symbol
   */
  #show([x, y], symbol) {
    this.#changes.at(-1)?.push([[x, y], this.symbols[y][x]]);
    this.symbols[y][x] = symbol;
  }

  /** @param {Cell} clue */
  #chord(clue) {
    const neighbours = this.#neighbours(clue);
    const flags = neighbours.filter((cell) => this.isFlagged(cell)).length;
    return this.#valueAt(clue) === 0 || this.#valueAt(clue) === flags ? neighbours : [];
  }

  /** @param {Cell[]} cells */
  #open(cells) {
    this.hitMines = cells.filter((cell) => this.isHidden(cell) && this.#valueAt(cell) === MINE);
    const pending = cells.filter((cell) => this.#valueAt(cell) !== MINE);
    for (let cell = pending.pop(); cell; cell = pending.pop()) {
      if (!this.isHidden(cell)) continue;
      this.#show(cell, String(this.#valueAt(cell)));
      this.#safeCellsLeft -= 1;
      if (this.#valueAt(cell) === 0) pending.push(...this.#neighbours(cell));
    }
  }

  /** @param {Cell} cell */
  #neighbours([x, y]) {
    const block = [y - 1, y, y + 1].flatMap((row) => [x - 1, x, x + 1].map((column) => [column, row]));
    return block.filter((cell) => this.has(cell) && (cell[0] !== x || cell[1] !== y));
  }
}
