// The Play page: joins the controls, the session and the hints.

import { positionFragment } from "../analysis.js";
import { ROOT } from "../api.js";
import { Channel } from "../channel.js";
import { copyOnClick } from "../clipboard.js";
import { addCurlLine } from "../curl.js";
import { addShortcuts, byId, isPressed, onToggle, say } from "../dom.js";
import { Grid } from "../grid.js";
import { Looks } from "../looks.js";
import { linksToOtherTopology, OTHER_TOPOLOGY } from "../topologies.js";
import { duration } from "../wording.js";
import { listenToForm, showBoard, showSetup, useUpSeed } from "./form.js";
import { Hint } from "./hint.js";
import { Odds, oddsCall } from "./odds.js";
import { withLesson } from "./practice.js";
import { recordInLink, writeMoves } from "./record.js";
import { unfinishedSetup } from "./saves.js";
import { noHelp, Session } from "./session.js";
import {
  blankRows,
  dailySetup,
  dealCall,
  describe,
  faultIn,
  isComplete,
  queryOf,
  setupInUrl,
  sizeOf,
  spelledOut,
  usualSetup,
} from "./setup.js";
import { gameLooks, sessionMessage } from "./view.js";

/** @import { Cell } from "../looks.js" */
/** @import { Hint as HintReply } from "../noguess.js" */
/** @import { Setup } from "./setup.js" */

const TICK_MS = 250;

const hinting = new Channel("Looking for a hint");
const showBoardCurl = addCurlLine("This board");
const showHintCurl = addCurlLine("A hint");
const showOddsCurl = addCurlLine("This position's odds");
const isFlagging = () => isPressed(byId("flag-mode"));
const grid = new Grid(byId("board"), "Board", {
  onPress: (cell) => (isFlagging() && session.game?.isOpened(cell) === false ? flag(cell) : open(cell)),
  onAlternate: (cell) => (isFlagging() ? open(cell) : flag(cell)),
  onChord: (cell) => session.play("chord", cell),
});
const odds = new Odds(grid, render);

let session = new Session(usualSetup(), { onDealt, onChange });
/** @type {Hint | null} */
let hint = null;
/** Why the board that was asked for cannot be dealt. */
let fault = "";
// The state after the last change, for telling what the next one did.
let seen = { game: session.game, position: "", opened: 0 };

/**
 * Shows a blank board.
 * @param {Setup} setup
 * @param {string} [itsFault]
 */
function start(setup, itsFault = "") {
  session.close();
  fault = itsFault;
  session = new Session(fault ? usualSetup() : setup, { onDealt, onChange });
  onChange();
}

function openLink() {
  if (linksToOtherTopology()) {
    showSetup(usualSetup());
    return start(usualSetup(), OTHER_TOPOLOGY.text);
  }
  const setup = setupInUrl() ?? unfinishedSetup() ?? usualSetup();
  const fragment = new URLSearchParams(location.hash.slice(1));
  const record = fragment.has("moves") || fragment.has("v") ? recordInLink(setup.code, fragment) : undefined;
  showSetup(setup);
  start(setup, record === null ? "The moves in this link are damaged." : faultIn(setup, false)?.text);
  if (fault || !isComplete(setup)) return;
  if (!record) return session.resume();
  const { moves, given } = record;
  const help = { ...noHelp(), undos: 1 };
  session.resume({ moves: writeMoves(moves), given, seconds: moves.at(-1)?.seconds ?? 0, help });
}

/**
 * Starts a setup under a new entry of the history, so that Back returns to the current game.
 * @param {Setup} setup
 */
function goTo(setup) {
  history[session.game ? "pushState" : "replaceState"](null, "", queryOf(setup));
  start(setup);
  if (setup.daily) session.resume();
  else if (isComplete(setup)) session.dealAfresh();
  grid.focus();
}

function onDealt() {
  const { setup, game } = session;
  history.replaceState(null, "", queryOf(setup));
  useUpSeed(setup.seed);
  if ("code" in setup && game?.board) showBoard(game.board);
  grid.centre(session.lastCell);
}

function onChange() {
  const { game } = session;
  const now = { game, position: game?.rows.join() ?? "", opened: game?.openedCount ?? 0 };
  if (game !== seen.game || now.position !== seen.position) hinting.drop();
  if (game !== seen.game || game?.over || hint?.isSpent) hint = null;
  const showsOdds = game && !game.over && isPressed(byId("overlay"));
  odds.weigh(showsOdds ? game : null, game === seen.game && now.opened > seen.opened);
  if (showsOdds && !session.help.odds) {
    session.help.odds = true;
    session.save();
  }
  seen = now;
  render();
}

/** @param {Cell} cell */
function open(cell) {
  const { game, setup, isDealing } = session;
  if (game) session.play(game.isOpened(cell) ? "chord" : "open", cell);
  else if (fault || isDealing) return;
  else if (setup.daily || setup.code) session.resume();
  else session.dealAfresh(cell);
}

/** @param {Cell} cell */
function flag(cell) {
  session.play(session.game?.isFlagged(cell) ? "unflag" : "flag", cell);
}

function askForHint() {
  const { game, hintCall } = session;
  const show = (/** @type {Hint} */ shown) => {
    hint = shown;
    render();
    grid.reveal(shown.cells);
  };
  if (!game || !hintCall) return open(grid.cursor);
  if (hint) {
    hint.tellMore();
    return show(hint);
  }
  hinting.send(hintCall, {
    onResult(/** @type {HintReply} */ reply) {
      session.help.hints += 1;
      session.save();
      show(new Hint(withLesson(reply, game), game));
    },
  });
}

function render() {
  const { game, setup } = session;
  const isOver = Boolean(game?.over);
  const looks = game ? gameLooks(game) : new Looks(blankRows(setup));
  odds.addTo(looks);
  hint?.addTo(looks);
  grid.paint(looks.grid);
  const title = fault === OTHER_TOPOLOGY.text ? OTHER_TOPOLOGY.title : "No such board.";
  const refusal = fault ? { title, text: fault, tone: "bad" } : null;
  say(byId("message"), refusal ?? hint?.message ?? sessionMessage(session, odds.areShown));
  byId("board").inert = Boolean(fault);
  byId("board").classList.toggle("spotlit", Boolean(hint?.showsArea));
  byId("board").classList.toggle("won", Boolean(game?.won));
  byId("counter").textContent = String(
    game ? (game.won ? 0 : game.mines - game.flags.length) : sizeOf(setup).mines,
  );
  byId("playing").textContent = game ? `Playing: ${describe(setup)}` : "";
  byId("forgetful").hidden = session.isRemembered;
  byId("hint").textContent = hint?.more ?? "Hint";
  for (const id of ["hint", "overlay", "flag-mode"]) byId(id).hidden = isOver;
  for (const id of ["review", "again"]) byId(id).hidden = !isOver;
  byId("undo").hidden = !session.canUndo;
  byId("share", HTMLButtonElement).disabled = !game;
  byId("restart", HTMLButtonElement).disabled = !game || Boolean(setup.daily && !isOver);
  const position = game && { rows: game.rows, mines: game.mines, trust: false };
  byId("analyse", HTMLAnchorElement).href = `${ROOT}/analyse${position ? positionFragment(position) : ""}`;
  byId("review", HTMLAnchorElement).href = (isOver && session.reviewLink) || "";
  showBoardCurl(dealCall(setup));
  showHintCurl(isOver ? null : session.hintCall);
  showOddsCurl(position && !isOver ? oddsCall(position) : null);
  showTime();
}

function showTime() {
  const time = duration(session.clock.seconds);
  if (byId("clock").textContent !== time) byId("clock").textContent = time;
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  hint: askForHint,
  again: () => byId("setup", HTMLFormElement).requestSubmit(),
  daily() {
    showSetup(dailySetup());
    goTo(dailySetup());
  },
  restart() {
    // The service gives one game a day. After it, the same board is played here like any other.
    if (session.setup.daily) return goTo(spelledOut(session.setup));
    session.restart();
    grid.centre(session.lastCell);
    grid.focus();
  },
  undo() {
    session.undo();
    grid.focus();
  },
};

for (const [id, act] of Object.entries(BUTTONS)) byId(id).addEventListener("click", act);
listenToForm({
  onSubmit: goTo,
  onEdit(setup, itsFault) {
    if (session.game || session.isDealing) return;
    start(setup, itsFault);
    if (!itsFault) history.replaceState(null, "", queryOf(setup));
  },
});
onToggle(byId("overlay"), onChange);
onToggle(byId("flag-mode"));
copyOnClick(byId("share"), () => location.href);
addShortcuts({ H: byId("hint"), O: byId("overlay") });
setInterval(showTime, TICK_MS);
// A phone may end a hidden tab without warning.
document.addEventListener("visibilitychange", () => session.saveTime());
addEventListener("pagehide", () => {
  session.clock.set(false);
  session.saveTime();
});
addEventListener("pageshow", ({ persisted }) => persisted && openLink());
addEventListener("popstate", openLink);
openLink();
