import { Problem } from "../noguess.js";

/** @param {string} detail */
export const invalid = (detail) => new Problem({ code: "invalid_request", detail });

/** @param {{over: boolean, lost: boolean}} game */
export function checkNotOver({ over, lost }) {
  if (over) throw new Problem({ code: "game_over", detail: `The game is already ${lost ? "lost" : "won"}.` });
}
