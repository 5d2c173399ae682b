// Warnings about how the position was read, each with the button that answers it, if one does.

import { button, byId, element } from "../dom.js";
import { count } from "../wording.js";
import { withCount } from "./draft.js";
import { reworded } from "./words.js";

/** @import { Draft } from "./draft.js" */
/** @import { Change } from "./editor.js" */

/** @typedef {{text: string, action?: string, edit?: (draft: Draft) => Draft}} Note */

const ABOUT_DOUBTS = ["uncertain_cells", "cut_off"];
const ABOUT_THE_TOTAL = ["no_total", "total_unclear", "total_does_not_fit"];

/**
 * A warning goes once the user has answered it.
 * @param {Draft} draft
 * @returns {Generator<Note>}
 */
function* notesOn({ unsure, atEdge, warnings, count: given, lastTotal, unread }) {
  if (unread) return;
  if (unsure.length) {
    yield {
      text: `${count(unsure.length, "cell")} may have been misread. Nothing rests on a doubtful cell until you confirm or correct it.`,
      action: "The reading is right",
      edit: (draft) => ({ ...draft, unsure: [], text: null }),
    };
  }
  const cutOff = warnings.find(({ code }) => code === "cut_off");
  if (cutOff || atEdge.length) {
    yield {
      text:
        cutOff?.detail ??
        "The board may go on past the picture's edge, so the numbers along it are not used.",
      action: "The board ends there",
      edit: (draft) => ({
        ...draft,
        atEdge: [],
        text: null,
        warnings: draft.warnings.filter(({ code }) => code !== "cut_off"),
      }),
    };
  }
  for (const { code, detail } of warnings) {
    if (![...ABOUT_DOUBTS, ...ABOUT_THE_TOTAL].includes(code)) yield { text: reworded(detail) };
  }
  if (!given) yield* noteOnTotal(warnings, lastTotal);
}

/** @type {(warnings: Draft["warnings"], lastTotal: number | null) => Note[]} */
function noteOnTotal(warnings, lastTotal) {
  const warning = warnings.find(({ code }) => ABOUT_THE_TOTAL.includes(code));
  if (lastTotal === null) return warning ? [{ text: reworded(warning.detail) }] : [];
  const cause = warning ? reworded(warning.detail) : "This position has no total yet.";
  return [
    {
      text: `${cause} The last position had ${count(lastTotal, "mine")}.`,
      action: `Use ${lastTotal} again`,
      edit: (draft) => withCount(draft, { field: "mines", value: lastTotal }),
    },
  ];
}

/** @type {Note[]} */
let notes = [];

/**
 * @param {Draft} draft
 * @param {Change} change
 */
export function showNotes(draft, change) {
  const before = JSON.stringify(notes);
  notes = [...notesOn(draft)];
  // The same words are left alone, or a screen reader would repeat them.
  if (JSON.stringify(notes) === before) return;
  const items = notes.map(({ text, action, edit }) => {
    const buttons = action && edit ? [button(action, () => change(edit))] : [];
    return element("li", {}, element("p", {}, text), ...buttons);
  });
  byId("warnings").replaceChildren(...items);
}
