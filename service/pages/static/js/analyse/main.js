// The Analyse page: holds the state, and joins the editor, the lessons and the API.

import { positionFragment, solveCall } from "../analysis.js";
import { Channel } from "../channel.js";
import { copyOnClick } from "../clipboard.js";
import { addCurlLine } from "../curl.js";
import { byId, say } from "../dom.js";
import { Grid } from "../grid.js";
import { startCalculator } from "./calculator.js";
import { resized, symbolOfKey, withFlagToggled, withSymbol } from "./editing.js";
import { listenForImports } from "./imports.js";
import { LESSONS, OPENING_POSITION, listLessons, showLesson } from "./lessons.js";
import { positionLooks, positionMessage } from "./view.js";

// Long enough for a stroke of paint or a burst of typing to become one request.
const PAUSE_MS = 120;

const fields = byId("editor").elements;
const solving = new Channel("Analysing the position");
const showCurl = addCurlLine("This position");
const brush = () => byId("brushes").querySelector(":checked").value;
const paint = (cell, symbol = brush()) => editRows(withSymbol(state.position.rows, cell, symbol));
const grid = new Grid(byId("board"), "Position", {
  onPress: paint,
  onSweep: (cells) => cells.forEach((cell) => paint(cell)),
  onAlternate: (cell) => editRows(withFlagToggled(state.position.rows, cell)),
  onKey(cell, key) {
    const symbol = symbolOfKey(key);
    if (symbol) paint(cell, symbol);
    return symbol;
  },
});

let state = { position: { rows: resized([], 9, 9), mines: null, trust: false }, step: null };
let pause;
// The total, if the user typed it.
let typedMines = null;
// A text or a file, until it has been read: it may need another try.
let unreadSource = null;
// The editor mirrors the position, but never rewrites a field under the user's fingers.
let fieldBeingTyped = null;

/** Forgets the last answer, and sends the call that will replace it. */
function ask(call, onResult, onRefusal) {
  solving.drop();
  clearTimeout(pause);
  state = { position: state.position, lesson: state.lesson, step: null, waiting: true };
  pause = setTimeout(() => solving.send(call, { onResult, onRefusal, onGiveUp: () => answer({}) }), PAUSE_MS);
  render();
}

function answer(outcome) {
  Object.assign(state, outcome, { waiting: false });
  render();
}

function analyse(position, lesson = null) {
  Object.assign(state, { position, lesson });
  unreadSource = null;
  showInEditor(position);
  const call = solveCall(position, { explain: true });
  showCurl(call);
  const settle = (outcome) => {
    if (!lesson && position !== OPENING_POSITION) history.replaceState(null, "", positionFragment(position));
    answer(outcome);
    if (lesson?.pattern && outcome.solution) showStep(0);
  };
  ask(
    call,
    (solution) => settle({ solution }),
    (problem) => settle({ problem }),
  );
}

/** Has the service read a text or a file, in whatever notation, and then analyses the rows that it found. */
function read(source, known = {}) {
  const query = { advice: false, legend: fields.legend.value.trim() || null };
  const onRead = ({ position: rows, mines }) =>
    analyse({ rows, mines: mines ?? totalFor(rows), trust: fields.trust.checked, ...known });
  state.lesson = null;
  unreadSource = source;
  ask({ path: "/v1/solve", query, body: source, queues: true }, onRead, (problem) => {
    if (problem.position) return onRead(problem);
    if (problem.code === "ambiguous_symbol") byId("legend-field").hidden = false;
    answer({ problem });
  });
}

/** A total that came with one position does not carry over to a position of another size. */
function totalFor(rows) {
  const old = state.position;
  return rows.length === old.rows.length && rows[0].length === old.rows[0].length ? old.mines : typedMines;
}

function changeOptions(changes) {
  state.position = { ...state.position, ...changes };
  if (unreadSource === null) analyse(state.position);
  else read(unreadSource);
}

function editRows(rows) {
  if (rows.join() !== state.position.rows.join()) analyse({ ...state.position, rows });
}

function showInEditor({ rows, mines, trust }) {
  const values = { width: rows[0].length, height: rows.length, mines: mines ?? "", text: rows.join("\n") };
  for (const [name, value] of Object.entries(values)) {
    if (fields[name] !== fieldBeingTyped) fields[name].value = value;
  }
  fields.trust.checked = trust;
}

function render() {
  const { solution, step } = state;
  const steps = solution?.steps.length ?? 0;
  grid.paint(positionLooks(state).grid);
  say(byId("message"), positionMessage(state));
  showLesson(state.lesson);
  byId("stepper").hidden = steps === 0;
  byId("back").hidden = byId("result").hidden = step === null;
  byId("next").textContent = step === null ? "Show why" : "Next";
}

/** A step's number, or past either end, the whole result. */
function showStep(number) {
  const step = state.solution.steps[number];
  answer({ step: step ? number : null });
  if (step) grid.reveal([...step.safe_cells, ...step.mine_cells, ...step.clues]);
  else byId("next").focus();
}

function openLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const lesson = LESSONS.find(({ id }) => id === link.get("lesson"));
  fieldBeingTyped = typedMines = null;
  const options = { mines: link.get("mines"), trust: link.get("flags") === "trust" };
  if (link.has("board")) read(link.get("board"), options);
  else analyse(lesson?.position ?? OPENING_POSITION, lesson);
}

function importSource(source) {
  fieldBeingTyped = null;
  read(source);
}

function resize() {
  if (fields.width.reportValidity() && fields.height.reportValidity()) {
    editRows(resized(state.position.rows, fields.width.valueAsNumber, fields.height.valueAsNumber));
  }
}

byId("editor").addEventListener("input", ({ target }) => (fieldBeingTyped = target), { capture: true });
byId("editor").addEventListener("focusout", () => (fieldBeingTyped = null));
// On "change", not "input": the 1 on the way to 16 must not cut the position down.
fields.width.addEventListener("change", resize);
fields.height.addEventListener("change", resize);
fields.mines.addEventListener("input", () => {
  typedMines = fields.mines.value || null;
  changeOptions({ mines: typedMines });
});
fields.trust.addEventListener("change", () => changeOptions({ trust: fields.trust.checked }));
fields.text.addEventListener("input", () => read(fields.text.value));
fields.legend.addEventListener("change", () => read(unreadSource ?? fields.text.value));
fields.file.addEventListener("change", () => {
  if (fields.file.files.length) importSource(fields.file.files[0]);
  fields.file.value = "";
});
byId("clear").addEventListener("click", () => {
  const { rows } = state.position;
  analyse({ ...state.position, rows: resized([], rows[0].length, rows.length), mines: typedMines });
});
byId("back").addEventListener("click", () => showStep(state.step - 1));
byId("next").addEventListener("click", () => showStep((state.step ?? -1) + 1));
byId("result").addEventListener("click", () => showStep(-1));
copyOnClick(byId("share"), () => location.href);
addEventListener("hashchange", openLink);
listenForImports(importSource);
listLessons();
startCalculator();
openLink();
