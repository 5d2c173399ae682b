// Gets a review, of a link's game or of a replay file. Either way it then has a link with all its moves.

import { Channel, messageOf } from "../channel.js";
import { addCurlLine } from "../curl.js";
import { CUT_LINK } from "../links.js";
import { recordInLink, reviewLink } from "../play/record.js";
import { keepRecent, recallRecent, recentNames } from "../storage.js";
import { linksToOtherTopology, OTHER_TOPOLOGY } from "../topologies.js";
import { Walk } from "./walk.js";

/** @import { Call, Problem } from "../api.js" */
/** @import { Message } from "../dom.js" */
/** @import { Review } from "../noguess.js" */
/** @import { Board } from "../offline/game.js" */

/** @typedef {{onWalk: (walk: Walk) => void, onFailure: (message?: Message) => void}} Listeners */

const KIND = "review";
const MOST_REVIEWS = 10;
// The link of a huge game would use up the storage in which Play keeps its games.
const LONGEST_KEPT = 50_000;

const channel = new Channel("Reviewing the game");
const showCurl = addCurlLine("This review");

/** @type {(body: string | File) => Call} */
const reviewCall = (body) => ({ path: "/v1/review", query: { explain: true }, body, queues: true });

/** The link of the last review that this browser made. */
export const latestLink = () => recentNames(KIND).at(0);

export function stopLoading() {
  channel.drop();
  showCurl(null);
}

/**
 * @param {File} file
 * @param {Listeners} listeners
 */
export function loadFile(file, listeners) {
  load(reviewCall(file), listeners);
}

/**
 * @param {URLSearchParams} fragment With a `game` that the service holds, or a `code` and `moves`.
 * @param {Listeners} listeners
 */
export function loadLink(fragment, listeners) {
  if (linksToOtherTopology()) return listeners.onFailure(OTHER_TOPOLOGY);
  const game = fragment.get("game");
  if (game) {
    const path = `/v1/games/${encodeURIComponent(game)}/review`;
    return load({ path, query: { explain: true }, queues: true }, listeners);
  }
  const record = recordInLink(fragment.get("code") ?? "", fragment);
  if (!record?.code || record.moves.length === 0) return listeners.onFailure(CUT_LINK);
  const call = reviewCall(JSON.stringify({ code: record.code, moves: record.moves }));
  load(call, listeners, record.given, recallRecent(KIND, reviewLink(record)));
}

/**
 * @param {Call} call
 * @param {Listeners} listeners
 * @param {number} [given]
 * @param {Partial<Review> | null} [remembered] What `beyondMoves` gave when this game was first reviewed.
 */
function load(call, { onWalk, onFailure }, given = 0, remembered = null) {
  const refuse = (/** @type {Problem} */ problem) => onFailure(messageOf(problem));
  const troubles = { onRefusal: refuse, onStale: refuse, onGiveUp: onFailure };
  /** @param {Review} review */
  const getBoard = (review) =>
    channel.send(
      { path: "/v1/boards", body: JSON.stringify({ code: review.code }), queues: true },
      {
        ...troubles,
        onResult(/** @type {Board} */ board) {
          const walk = new Walk({ ...review, ...remembered }, board, given);
          const link = reviewLink(walk.record);
          if (link.length <= LONGEST_KEPT) keepRecent(KIND, link, beyondMoves(walk.review), MOST_REVIEWS);
          showCurl(call);
          onWalk(walk);
        },
      },
    );
  channel.send(call, { ...troubles, onResult: getBoard });
}

/**
 * What a recording can say that its moves do not: it counts clicks off the board, and may run on after the last.
 * @param {Review} review
 */
function beyondMoves({ seconds, clicks, efficiency, warnings, "3bv_per_second": speed }) {
  return { seconds, clicks, efficiency, warnings, "3bv_per_second": speed };
}
