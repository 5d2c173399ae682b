// The Play page: holds the state, and joins the controls, the game and the API.

import { positionFragment, solveCall } from "../analysis.js";
import { ROOT, queryString } from "../api.js";
import { Channel } from "../channel.js";
import { copyOnClick } from "../clipboard.js";
import { addCurlLine } from "../curl.js";
import { byId, isPressed, onToggle, say } from "../dom.js";
import { Grid } from "../grid.js";
import { Clock } from "./clock.js";
import { Game } from "./game.js";
import { cellsToPlay, chooseHint } from "./hint.js";
import {
  callFor,
  dailySetup,
  isComplete,
  listenToSetup,
  setupFromUrl,
  showSetup,
  sizeInForm,
} from "./setup.js";
import { blankLooks, gameLooks, gameMessage } from "./view.js";

const SHORTCUTS = { H: "hint", O: "overlay" };

const dealing = new Channel("Dealing the board");
const hinting = new Channel("Looking for a hint");
const weighing = new Channel("Working out the odds");
const clock = new Clock(byId("clock"));
const showBoardCurl = addCurlLine("This board");
const showSolveCurl = addCurlLine("This position: its odds, and the steps that hints come from");
const grid = new Grid(byId("board"), "Board", {
  onPress: (cell) => (isPressed(byId("flag-mode")) ? flagOrChord(cell) : open(cell)),
  onAlternate: (cell) => (isPressed(byId("flag-mode")) ? open(cell) : flag(cell)),
  onKey(_, key) {
    if (key in SHORTCUTS) byId(SHORTCUTS[key]).click();
    return key in SHORTCUTS;
  },
});

let state;
let seedInPlay = null;

function start(setup) {
  for (const channel of [dealing, hinting, weighing]) channel.drop();
  state = { setup, size: sizeInForm(), game: null, hint: null, odds: null, help: { hints: 0, undos: 0 } };
  clock.reset();
  grid.busy = false;
  render();
  if (isComplete(setup)) deal(setup, ({ first_click }) => first_click && grid.reveal([first_click]));
}

function deal(setup, onDealt) {
  dealing.send(callFor(setup), {
    onResult(board) {
      Object.assign(state, { setup, game: new Game(board) });
      if ("code" in setup) showSetup(board);
      seedInPlay = setup.seed;
      history.replaceState(null, "", `?${queryString(setup)}`);
      if (board.first_click) state.game.play("open", board.first_click);
      positionChanged();
      if (!state.game.over) onDealt(board);
    },
  });
}

function dealAround(cell, onDealt) {
  const { setup } = state;
  deal(isComplete(setup) ? setup : { ...setup, first_click: cell.join() }, onDealt);
}

function open(cell) {
  if (!state.game) return dealAround(cell, () => clock.start());
  if (state.game.over || !state.game.play(state.game.isOpened(cell) ? "chord" : "open", cell)) return;
  clock.start();
  positionChanged();
}

function flag(cell) {
  if (!state.game || state.game.over) return;
  state.game.play(state.game.isFlagged(cell) ? "unflag" : "flag", cell);
  clock.start();
  retireHint();
  render();
}

const flagOrChord = (cell) => (!state.game || state.game.isOpened(cell) ? open(cell) : flag(cell));

function positionChanged() {
  hinting.drop();
  if (state.game.over) clock.stop();
  if (state.game.over || state.hint?.guess) state.hint = null;
  retireHint();
  refreshOdds();
}

function retireHint() {
  if (state.hint && cellsToPlay(state.hint, state.game).length === 0) state.hint = null;
}

const positionOf = (game) => ({ rows: game.rows, mines: game.board.mines });

// Advice is only of use on a board that may need a guess.
const hintCall = (game) => solveCall(positionOf(game), { explain: true, advice: !game.board.no_guess });

function askForHint() {
  const { game, size } = state;
  if (!game) return dealAround([size.width >> 1, size.height >> 1], askForHint);
  if (game.over) return;
  hinting.send(hintCall(game), {
    onResult(solution) {
      const hint = chooseHint(solution, game);
      if (hint.text !== state.hint?.text) state.help.hints += 1;
      state.hint = hint;
      render();
      grid.reveal([...cellsToPlay(hint, game), ...hint.clues]);
    },
  });
}

function refreshOdds() {
  const show = (odds) => {
    state.odds = odds;
    grid.busy = false;
    render();
  };
  weighing.drop();
  if (!state.game || state.game.over || !isPressed(byId("overlay"))) return show(null);
  grid.busy = true;
  render();
  weighing.send(solveCall(positionOf(state.game), { advice: false }), {
    onResult: show,
    onGiveUp: () => show(null),
  });
}

function render() {
  const { game, setup, size } = state;
  grid.paint((game ? gameLooks(state) : blankLooks(size)).grid);
  say(byId("message"), gameMessage(state, clock.text));
  byId("counter").textContent = !game ? size.mines : game.won ? 0 : game.board.mines - game.flags.length;
  byId("hint").hidden = byId("overlay").hidden = byId("flag-mode").hidden = Boolean(game?.over);
  byId("again").hidden = !game?.over;
  byId("undo").hidden = !game?.lost;
  byId("share").disabled = !game;
  byId("analyse").href = `${ROOT}/analyse${game ? positionFragment(positionOf(game)) : ""}`;
  showBoardCurl(callFor(setup));
  showSolveCurl(game && !game.over ? hintCall(game) : null);
}

function choose(setup) {
  history.replaceState(null, "", location.pathname);
  start(setup);
}

function load(setup) {
  showSetup(setup);
  start(setup);
}

listenToSetup(choose, () => seedInPlay);
onToggle(byId("overlay"), refreshOdds);
onToggle(byId("flag-mode"));
copyOnClick(byId("share"), () => location.href);
byId("hint").addEventListener("click", askForHint);
byId("daily").addEventListener("click", () => load(dailySetup()));
byId("again").addEventListener("click", () => byId("setup").requestSubmit());
byId("undo").addEventListener("click", () => {
  state.game.undo();
  state.help.undos += 1;
  clock.start();
  positionChanged();
  byId("hint").focus();
});
load(setupFromUrl());
