// The game at a glance: a column for each move, under a slider that picks one.

import { byId, element } from "../dom.js";
import { gravityOf, isNotable } from "./verdicts.js";

/** @import { ReviewedMove } from "./verdicts.js" */

// In a longer game, a column stands for several moves, and shows the gravest.
const MOST_COLUMNS = 200;

const slider = byId("slider", HTMLInputElement);

/** @param {(place: number) => void} onPick */
export function listenToTimeline(onPick) {
  slider.addEventListener("input", () => onPick(slider.valueAsNumber));
}

/** @param {ReviewedMove[]} moves */
export function drawTimeline(moves) {
  const places = moves.length + 1;
  const columns = Math.min(places, MOST_COLUMNS);
  const start = (/** @type {number} */ column) => Math.round((column * places) / columns);
  byId("columns").replaceChildren(
    ...Array.from({ length: columns }, (_, column) =>
      columnFor(moves.slice(start(column), start(column + 1))),
    ),
  );
  slider.max = String(moves.length);
  byId("timeline").style.setProperty("--places", String(places));
}

/**
 * @param {number} place
 * @param {string} words For a screen reader.
 */
export function showPlace(place, words) {
  slider.value = String(place);
  slider.ariaValueText = words;
  byId("timeline").style.setProperty("--at", String(place));
}

/** @param {ReviewedMove[]} moves The end of the game has none. */
function columnFor(moves) {
  const [verdict] = moves.map((move) => move.verdict).sort((one, other) => gravityOf(other) - gravityOf(one));
  return element(
    "span",
    verdict ? { "data-verdict": verdict, class: isNotable(verdict) ? "notable" : "" } : {},
  );
}
