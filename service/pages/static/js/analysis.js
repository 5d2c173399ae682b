// A position as a call to the solver, and as a link to the Analyse page.

import { queryString } from "./api.js";

/** @import { Call } from "./api.js" */

/** @typedef {{rows: string[], mines: number | null, trust?: boolean}} Puzzle */

/** @param {Puzzle} position */
const parametersOf = ({ mines, trust }) => ({ mines, flags: trust ? "trust" : null });

/**
 * @param {Puzzle} position
 * @param {Call["query"]} [options]
 * @returns {Call}
 */
export function solveCall(position, options) {
  const query = { ...parametersOf(position), ...options };
  return { path: "/v1/solve", query, body: position.rows.join("/"), queues: true };
}

/**
 * A fragment, because a large position would pass the server's limit on a query.
 * @param {Puzzle} position
 */
export const positionFragment = (position) =>
  `#${queryString({ ...parametersOf(position), board: position.rows.join("/") })}`;
