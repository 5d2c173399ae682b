// The rules of Minesweeper, on a board that the service dealt.

import { FLAG, HIDDEN } from "../looks.js";

const MINE = -1;

export class Game {
  #symbols;
  #safeCellsLeft;
  /** The mines that the last move opened. */
  hitMines = [];

  /** `board` is a reply of /v1/generate or /v1/boards. */
  constructor(board) {
    this.board = board;
    this.#symbols = board.grid.map((row) => row.map(() => HIDDEN));
    this.#safeCellsLeft = board.width * board.height - board.mines;
  }

  get won() {
    return this.#safeCellsLeft === 0;
  }

  get lost() {
    return this.hitMines.length > 0;
  }

  get over() {
    return this.won || this.lost;
  }

  /** The position, as the player sees it. */
  get rows() {
    return this.#symbols.map((row) => row.join(""));
  }

  get flags() {
    return this.#symbols.flatMap((row, y) => row.flatMap((symbol, x) => (symbol === FLAG ? [[x, y]] : [])));
  }

  isHidden([x, y]) {
    return this.#symbols[y][x] === HIDDEN;
  }

  isFlagged([x, y]) {
    return this.#symbols[y][x] === FLAG;
  }

  isOpened(cell) {
    return !this.isHidden(cell) && !this.isFlagged(cell);
  }

  isMine(cell) {
    return this.#valueAt(cell) === MINE;
  }

  /** Opens a hidden cell, or chords on a clue. Tells whether anything happened. */
  open(cell) {
    const targets = (this.isOpened(cell) ? this.#chord(cell) : [cell]).filter((one) => this.isHidden(one));
    this.hitMines = targets.filter((target) => this.isMine(target));
    if (!this.lost) this.#flood([...targets]);
    return targets.length > 0;
  }

  toggleFlag([x, y]) {
    if (!this.isOpened([x, y])) this.#symbols[y][x] = this.isFlagged([x, y]) ? HIDDEN : FLAG;
  }

  /** Takes back the losing move, which opened nothing else. */
  undoLoss() {
    this.hitMines = [];
  }

  #valueAt([x, y]) {
    return this.board.grid[y][x];
  }

  #chord(clue) {
    const neighbours = this.#neighbours(clue);
    return neighbours.filter((cell) => this.isFlagged(cell)).length === this.#valueAt(clue) ? neighbours : [];
  }

  #flood(pending) {
    while (pending.length) {
      const cell = pending.pop();
      if (this.isOpened(cell)) continue;
      this.#symbols[cell[1]][cell[0]] = String(this.#valueAt(cell));
      this.#safeCellsLeft -= 1;
      if (this.#valueAt(cell) === 0) pending.push(...this.#neighbours(cell));
    }
  }

  #neighbours([x, y]) {
    const block = [y - 1, y, y + 1].flatMap((row) => [x - 1, x, x + 1].map((column) => [column, row]));
    return block.filter(([column, row]) => this.#symbols[row]?.[column] && (column !== x || row !== y));
  }
}
