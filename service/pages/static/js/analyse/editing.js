// Edits to a position's rows. Each returns new rows.

import { FLAG, HIDDEN } from "../looks.js";

export function withSymbol(rows, [x, y], symbol) {
  return rows.with(y, rows[y].slice(0, x) + symbol + rows[y].slice(x + 1));
}

export function withFlagToggled(rows, [x, y]) {
  return withSymbol(rows, [x, y], rows[y][x] === FLAG ? HIDDEN : FLAG);
}

export function resized(rows, width, height) {
  return Array.from({ length: height }, (_, y) => (rows[y] ?? "").padEnd(width, HIDDEN).slice(0, width));
}

/** The symbol that a key writes, if any. */
export function symbolOfKey(key) {
  if (/^[0-8]$/.test(key)) return key;
  return ["?", "H", "DELETE", "BACKSPACE"].includes(key) ? HIDDEN : null;
}
