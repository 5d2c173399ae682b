// A game's moves as short text, and the links between Play and Review that carry them.
// A move is x, y and perhaps its milliseconds, and then its action's initial: `4.4.0o3.2.1250f`.

import { ROOT } from "../api.js";
import { fragmentFor, isCut } from "../links.js";

/** @import { Action, Move } from "../offline/game.js" */

/**
 * @typedef {object} GameRecord
 * @property {string} code The board's share code.
 * @property {Move[]} moves
 * @property {number} given How many of the first moves were made for the player, in a practice.
 */

/** @type {Record<string, Action>} */
const ACTIONS = { o: "open", f: "flag", u: "unflag", c: "chord" };
const MOVE = /(\d{1,3})\.(\d{1,3})(?:\.(\d{1,12}))?([ofuc])/gy;

/** @param {Move[]} moves */
export function writeMoves(moves) {
  const time = (/** @type {Move} */ { seconds }) =>
    typeof seconds === "number" ? `.${Math.round(seconds * 1000)}` : "";
  return moves.map((move) => `${move.cell.join(".")}${time(move)}${move.action[0]}`).join("");
}

/**
 * @param {string} text
 * @returns {Move[] | null} Null if the text is damaged.
 */
export function readMoves(text) {
  if (text.replace(MOVE, "")) return null;
  return Array.from(text.matchAll(MOVE), ([, x, y, milliseconds, initial]) => ({
    action: ACTIONS[initial],
    cell: [Number(x), Number(y)],
    seconds: milliseconds ? Number(milliseconds) / 1000 : undefined,
  }));
}

/**
 * @param {string} code
 * @param {URLSearchParams} fragment
 * @returns {GameRecord | null} Null if the link is damaged.
 */
export function recordInLink(code, fragment) {
  const moves = readMoves(fragment.get("moves") ?? "");
  const given = Number(fragment.get("given"));
  return moves && !isCut(fragment) && Number.isInteger(given) && given >= 0 && given <= moves.length
    ? { code, moves, given }
    : null;
}

/** @param {GameRecord} record */
const movesInLink = ({ moves, given }) => ({ given: given || null, moves: writeMoves(moves) });

/** @param {GameRecord} record */
export const reviewLink = (record) =>
  `${ROOT}/review${fragmentFor({ code: record.code, ...movesInLink(record) })}`;

/** @param {GameRecord} record */
export const playOnLink = (record) => `${ROOT}/?code=${record.code}${fragmentFor(movesInLink(record))}`;
