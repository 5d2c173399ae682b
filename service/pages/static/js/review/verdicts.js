// The verdicts on a move, as the page names and ranks them. Their colours and signs are in review.css.

/** @import { Schemas } from "../noguess.js" */

/** @typedef {Schemas["ReviewedMove"]} ReviewedMove */
/** @typedef {ReviewedMove["verdict"]} Verdict */

/**
 * From the least remarkable to the gravest, with the words for one and for several.
 * @type {Record<Verdict, [string, string]>}
 */
export const VERDICT_NAMES = {
  wasted: ["wasted click", "wasted clicks"],
  first: ["first click", "first clicks"],
  flag: ["right flag", "right flags"],
  safe: ["safe move", "safe moves"],
  best_guess: ["best guess", "best guesses"],
  wrong_flag: ["wrong flag", "wrong flags"],
  worse_guess: ["worse guess", "worse guesses"],
  needless_guess: ["needless guess", "needless guesses"],
  blunder: ["blunder", "blunders"],
};

export const VERDICTS = /** @type {Verdict[]} */ (Object.keys(VERDICT_NAMES));

/** @param {Verdict} verdict */
export const gravityOf = (verdict) => VERDICTS.indexOf(verdict);

/** @param {Verdict} verdict */
export const isNotable = (verdict) => gravityOf(verdict) >= gravityOf("best_guess");

/** @param {Verdict} verdict */
export const isMistake = (verdict) => gravityOf(verdict) > gravityOf("best_guess");
