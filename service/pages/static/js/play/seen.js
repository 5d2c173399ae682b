// What a player sees of a board, whoever holds its mines.

import { FLAG, HIDDEN, VOID } from "../looks.js";

/** @import { Cell } from "../looks.js" */

export class Seen {
  /** @param {string[][]} symbols */
  constructor(symbols) {
    /** @protected */
    this.symbols = symbols;
  }

  /** The position, as the API takes it. */
  get rows() {
    return this.symbols.map((row) => row.join(""));
  }

  get flags() {
    return this.symbols.flatMap((row, y) => row.flatMap((symbol, x) => (symbol === FLAG ? [[x, y]] : [])));
  }

  get openedCount() {
    return this.symbols.flat().filter(isClue).length;
  }

  /** @param {Cell} cell */
  has([x, y]) {
    return this.symbols[y]?.[x] !== undefined;
  }

  /** @param {Cell} cell */
  isVoid([x, y]) {
    return this.symbols[y][x] === VOID;
  }

  /** @param {Cell} cell */
  isHidden([x, y]) {
    return this.symbols[y][x] === HIDDEN;
  }

  /** @param {Cell} cell */
  isFlagged([x, y]) {
    return this.symbols[y][x] === FLAG;
  }

  /** @param {Cell} cell */
  isOpened([x, y]) {
    return isClue(this.symbols[y][x]);
  }
}

/** @param {string} symbol */
export const isClue = (symbol) => symbol !== HIDDEN && symbol !== FLAG && symbol !== VOID;
