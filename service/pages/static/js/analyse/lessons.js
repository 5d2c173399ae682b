// The teaching examples, and the position that the page opens with.

import { byId, element, say } from "../dom.js";
import { Looks, MARKS } from "../looks.js";

/** @import { Cell } from "../looks.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} Lesson
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {string} text
 * @property {{rows: string[], mines: number}} position
 * @property {number[]} [pattern] The columns of its clues, in the last row. Such a lesson opens on the
 *   solver's first step.
 */

/** @type {(rows: string, mines: number) => Lesson["position"]} */
const position = (rows, mines) => ({ rows: rows.split("/"), mines });

export const OPENING_POSITION = position(
  "??????1001F11F21/?????420011112F1/???FF?1000000111/???3321000001110/???2000000012F21/" +
    "???311111123?4??/????????F???????/????????????????/????????????????",
  30,
);

/** @type {Lesson[]} */
export const LESSONS = [
  {
    id: "1-1",
    title: "1-1",
    summary: "From a wall, the third cell is safe.",
    text: "The 1 at the wall has its mine in two cells. The next 1 touches both, so its other cell is safe.",
    position: position("??????/??????/112???", 4),
    pattern: [0, 1],
  },
  {
    id: "1-2",
    title: "1-2",
    summary: "A mine past the 2, safety past the 1.",
    text: "The cells that they share hold one mine at most. So the 2's own cell is a mine, and the 1's own cell is safe.",
    position: position("??????/??????/?2122?", 5),
    pattern: [2, 3],
  },
  {
    id: "1-2-1",
    title: "1-2-1",
    summary: "The mines face the 1s.",
    text: "It is a 1-2 read from both sides: a mine faces each 1, and the other three cells are safe.",
    position: position("???????/???????/?21212?", 6),
    pattern: [2, 3, 4],
  },
  {
    id: "1-2-2-1",
    title: "1-2-2-1",
    summary: "The mines face the 2s.",
    text: "It is a 1-2 at each end: a mine faces each 2, and the other four cells are safe.",
    position: position("????????/????????/?212212?", 8),
    pattern: [2, 3, 4, 5],
  },
  {
    id: "mine-count",
    title: "Mine count",
    summary: "The total settles the ending.",
    text: "The clues allow one, two or three mines in the corner. With a total of 2 only one is left, and only one cell serves every clue. Change the total to see.",
    position: position("??100/??210/12F10/01110", 2),
  },
  {
    id: "50-50",
    title: "Forced 50/50",
    summary: "No clue can ever decide it.",
    text: "Every clue that touches one of the two cells touches the other too, so it stays a coin toss. A no-guess board never ends like this.",
    position: position("??F20/13F20/01110", 3),
  },
];

/** @param {Draft} draft */
export const lessonOf = ({ lesson }) => LESSONS.find(({ id }) => id === lesson);

/** @param {Lesson} lesson */
function thumbnail({ position: { rows }, pattern = [] }) {
  const looks = new Looks(rows);
  /** @type {Cell[]} */
  const clues = pattern.map((x) => [x, rows.length - 1]);
  looks.mark(clues, MARKS.cited);
  const lines = looks.grid.map((row) =>
    element("div", {}, ...row.map(({ kind, text }) => element("span", { class: `cell ${kind}` }, text))),
  );
  return element("div", { class: "thumbnail", "aria-hidden": true }, ...lines);
}

export function listLessons() {
  for (const lesson of LESSONS) {
    const { id, title, summary } = lesson;
    const parts = [thumbnail(lesson), element("h3", {}, title), element("p", { class: "aside" }, summary)];
    const link = element("a", { class: "card", href: `#lesson=${id}` }, ...parts);
    link.addEventListener("click", () => byId("table").scrollIntoView());
    byId("lessons").append(element("li", {}, link));
  }
}

/** @param {Lesson} [lesson] */
export function showLesson(lesson) {
  byId("lesson").hidden = !lesson;
  if (lesson) say(byId("lesson"), { title: `${lesson.title}.`, text: lesson.text });
  for (const [index, link] of byId("lessons").querySelectorAll("a").entries()) {
    link.ariaCurrent = LESSONS[index] === lesson ? "true" : null;
  }
}
