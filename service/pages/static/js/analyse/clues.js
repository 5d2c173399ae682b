// What can be seen around a clue without solving anything.

import { FLAG, HIDDEN } from "../looks.js";

/** @import { Cell } from "../looks.js" */

/**
 * How many flags and hidden cells a cell touches.
 * @param {string[]} rows
 * @param {Cell} clue
 */
export function around(rows, [x, y]) {
  const block = rows.slice(Math.max(y - 1, 0), y + 2).map((row) => row.slice(Math.max(x - 1, 0), x + 2));
  /** @param {string} symbol */
  const tally = (symbol) => String(block).split(symbol).length - 1;
  return { flags: tally(FLAG), hidden: tally(HIDDEN) };
}

/**
 * The clues that touch more flags than their number.
 * @param {string[]} rows
 */
export function overflagged(rows) {
  /** @type {Cell[]} */
  const found = [];
  rows.forEach((row, y) => {
    if (!rows.slice(Math.max(y - 1, 0), y + 2).some((near) => near.includes(FLAG))) return;
    for (const { index: x, 0: digit } of row.matchAll(/\d/g)) {
      if (around(rows, [x, y]).flags > Number(digit)) found.push([x, y]);
    }
  });
  return found;
}
