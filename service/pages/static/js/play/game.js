// The rules of Minesweeper, on a board that the service dealt.
// They are those of solver_core/game.py, and tests/game_vectors.json holds both to the same games.

import { FLAG, HIDDEN, VOID } from "../looks.js";

const MINE = -1;

export class Game {
  #symbols;
  #safeCellsLeft;
  /** For each move, the cells that it changed and what they were before. */
  #changes = [];
  /** The moves so far, as the API takes them. */
  moves = [];
  /** The mines that the last move opened. */
  hitMines = [];

  /** `board` is a reply of /v1/generate or /v1/boards. */
  constructor(board) {
    this.board = board;
    this.#symbols = board.grid.map((row) => row.map((value) => (value === null ? VOID : HIDDEN)));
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

  isOpened([x, y]) {
    return ![HIDDEN, FLAG, VOID].includes(this.#symbols[y][x]);
  }

  isMine(cell) {
    return this.#valueAt(cell) === MINE;
  }

  /** `action` is open, flag, unflag or chord. Tells whether the move changed anything. */
  play(action, cell) {
    this.moves.push({ action, cell });
    this.#changes.push([]);
    if (action === "flag" && this.isHidden(cell)) this.#show(cell, FLAG);
    if (action === "unflag" && this.isFlagged(cell)) this.#show(cell, HIDDEN);
    if (action === "open") this.#open([cell]);
    if (action === "chord" && this.isOpened(cell)) this.#open(this.#chord(cell));
    return this.#changes.at(-1).length > 0 || this.lost;
  }

  undo() {
    this.moves.pop();
    this.hitMines = [];
    for (const [[x, y], symbol] of this.#changes.pop()) {
      if (this.isOpened([x, y])) this.#safeCellsLeft += 1;
      this.#symbols[y][x] = symbol;
    }
  }

  #valueAt([x, y]) {
    return this.board.grid[y][x];
  }

  #show([x, y], symbol) {
    this.#changes.at(-1).push([[x, y], this.#symbols[y][x]]);
    this.#symbols[y][x] = symbol;
  }

  #chord(clue) {
    const neighbours = this.#neighbours(clue);
    const flags = neighbours.filter((cell) => this.isFlagged(cell)).length;
    return [0, flags].includes(this.#valueAt(clue)) ? neighbours : [];
  }

  #open(cells) {
    this.hitMines = cells.filter((cell) => this.isHidden(cell) && this.isMine(cell));
    const pending = cells.filter((cell) => !this.isMine(cell));
    while (pending.length) {
      const cell = pending.pop();
      if (!this.isHidden(cell)) continue;
      this.#show(cell, String(this.#valueAt(cell)));
      this.#safeCellsLeft -= 1;
      if (this.#valueAt(cell) === 0) pending.push(...this.#neighbours(cell));
    }
  }

  #neighbours([x, y]) {
    const block = [y - 1, y, y + 1].flatMap((row) => [x - 1, x, x + 1].map((column) => [column, row]));
    return block.filter(([column, row]) => this.#symbols[row]?.[column] && (column !== x || row !== y));
  }
}
