// The games that this browser remembers, each under its board.

import { keepRecent, recallRecent, recentNames } from "../storage.js";
import { dailySetup, queryOf } from "./setup.js";

/** @import { Setup } from "./setup.js" */

/** @typedef {{hints: number, undos: number, odds: boolean}} Help What the player has had of it. */
/**
 * @typedef {object} Save
 * @property {Setup} setup
 * @property {Help} help
 * @property {boolean} over
 * @property {number} seconds
 * @property {string} moves As record.js writes them. A hosted game has its `id` instead.
 * @property {number} given
 * @property {string} [id]
 */

const KIND = "game";
const MOST_GAMES = 20;

/** @param {Setup} setup */
const nameOf = (setup) => setup.daily ?? queryOf(setup);

/** @param {Save} save */
export const keepGame = (save) => keepRecent(KIND, nameOf(save.setup), save, MOST_GAMES);

/** @type {(setup: Setup) => Save | null} */
export const savedGame = (setup) => recallRecent(KIND, nameOf(setup));

/** The last game played, if it can go on. */
export function unfinishedSetup() {
  /** @type {Save | null} */
  const last = recallRecent(KIND, recentNames(KIND)[0]);
  const isOutdated = last?.setup.daily && last.setup.daily !== dailySetup().daily;
  return last && !last.over && !isOutdated ? last.setup : null;
}
