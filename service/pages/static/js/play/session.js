// The state of one board on the page: its deal, its moves, its clock, and its save in the browser.

import { ROOT } from "../api.js";
import { Channel } from "../channel.js";
import { LocalGame } from "../offline/game.js";
import { Clock } from "./clock.js";
import { HostedGame } from "./hosted.js";
import { lessonOf, playUpTo } from "./practice.js";
import { readMoves, reviewLink, writeMoves } from "./record.js";
import { keepGame, savedGame } from "./saves.js";
import { dealCall, drawSeed } from "./setup.js";

/** @import { Call } from "../api.js" */
/** @import { Cell } from "../looks.js" */
/** @import { GameState } from "../noguess.js" */
/** @import { Action, Board } from "../offline/game.js" */
/** @import { Help, Save } from "./saves.js" */
/** @import { Setup } from "./setup.js" */

/** @typedef {Pick<Save, "moves" | "given" | "seconds" | "help">} Progress */

/** @returns {Help} */
export const noHelp = () => ({ hints: 0, undos: 0, odds: false });

export class Session {
  #channel = new Channel("Dealing the board");
  #listeners;
  /** How many of the first moves were made for the player, in a practice. */
  #given = 0;
  /** @type {Progress | null} */
  #beforeRestart = null;
  /** @type {LocalGame | HostedGame | null} */
  game = null;
  clock = new Clock();
  help = noHelp();
  isDealing = false;
  isRemembered = true;

  /**
   * @param {Setup} setup
   * @param {{onDealt: () => void, onChange: () => void}} listeners
   */
  constructor(setup, listeners) {
    this.setup = setup;
    this.#listeners = listeners;
  }

  get canUndo() {
    return this.game instanceof LocalGame && (this.game.lost || this.#beforeRestart !== null);
  }

  /** Where the player last was, or else the first click. */
  get lastCell() {
    const { game } = this;
    const moves = game instanceof LocalGame ? game.moves : [];
    const cell = moves.length > this.#given ? moves.at(-1)?.cell : lessonOf(game?.board)?.step.clues[0];
    return cell ?? moves[0]?.cell;
  }

  get reviewLink() {
    const { game } = this;
    if (game instanceof HostedGame) return `${ROOT}/review#game=${game.state.id}`;
    return game && reviewLink({ code: game.board.code ?? "", moves: game.moves, given: this.#given });
  }

  /** @returns {Call | null} */
  get hintCall() {
    const { game } = this;
    if (game instanceof HostedGame) return { path: `${game.path}/hint`, body: "{}", queues: true };
    return (
      game && { path: "/v1/hint", query: { mines: game.mines }, body: game.rows.join("/"), queues: true }
    );
  }

  /**
   * Deals a setup that names its board, and returns to where the player left it.
   * @param {Progress | null} [progress]
   */
  resume(progress = savedGame(this.setup)) {
    if (this.setup.daily) this.#join(savedGame(this.setup));
    else this.#deal(this.setup, (board) => this.#begin(board, progress));
  }

  /** @param {Cell} [firstClick] The player's, which starts the clock. By default the service chooses. */
  dealAfresh(firstClick) {
    const click = firstClick ? { first_click: firstClick.join() } : undefined;
    this.#deal({ ...click, ...this.setup }, (board) => {
      this.#begin(board, null);
      this.clock.set(Boolean(firstClick) && !this.game?.over);
    });
  }

  /**
   * @param {Action} action
   * @param {Cell} cell
   */
  play(action, cell) {
    const { game, clock } = this;
    if (!game || game.over) return;
    game.play(action, cell, clock.seconds);
    clock.set(!game.over);
    this.#beforeRestart = null;
    this.#changed();
  }

  restart() {
    if (!(this.game instanceof LocalGame)) return;
    this.#beforeRestart ??= this.#progress;
    this.#begin(this.game.board, null);
    this.#changed();
  }

  /** Takes back a restart, or else the losing move. */
  undo() {
    if (!(this.game instanceof LocalGame)) return;
    if (this.#beforeRestart) {
      this.#begin(this.game.board, this.#beforeRestart);
      this.#beforeRestart = null;
    } else {
      this.game.undo();
      this.help.undos += 1;
      this.clock.set(true);
    }
    this.#changed();
  }

  save() {
    const { game, setup } = this;
    const id = game instanceof HostedGame ? game.state.id : undefined;
    if (game) this.isRemembered = keepGame({ ...this.#progress, setup, id, over: game.over });
  }

  /** Keeps the time since the last move, unless another tab has played on. */
  saveTime() {
    if (this.game && !this.game.over && savedGame(this.setup)?.moves === this.#progress.moves) this.save();
  }

  close() {
    this.saveTime();
    this.#channel.drop();
    if (this.game instanceof HostedGame) this.game.close();
  }

  /** @returns {Progress} */
  get #progress() {
    const moves = this.game instanceof LocalGame ? writeMoves(this.game.moves) : "";
    return { moves, given: this.#given, seconds: this.clock.seconds, help: this.help };
  }

  #changed() {
    this.save();
    this.#listeners.onChange();
  }

  /**
   * @param {Setup} asked
   * @param {(board: Board) => void} begin
   */
  #deal(asked, begin) {
    const setup = "code" in asked ? asked : { seed: drawSeed(), ...asked };
    this.#ask(dealCall(setup), (/** @type {Board} */ board) => {
      this.setup = "code" in setup ? setup : { ...setup, first_click: String(board.first_click) };
      begin(board);
    });
  }

  /**
   * @param {Board} board
   * @param {Progress | null} progress
   */
  #begin(board, progress) {
    const game = new LocalGame(board);
    const lesson = lessonOf(board);
    game.replay(readMoves(progress?.moves ?? "") ?? []);
    this.#given = progress?.given ?? 0;
    if (game.openedCount === 0 && !game.over && board.first_click) {
      game.play("open", board.first_click, 0);
      if (lesson) playUpTo(game, lesson);
      if (lesson) this.#given = game.moves.length;
    }
    const seconds = progress?.seconds ?? 0;
    this.clock.set(seconds > 0 && !game.over, seconds);
    this.help = progress?.help ?? noHelp();
    this.game = game;
  }

  /**
   * Returns to this browser's game of the daily board, or starts one if the service has none.
   * @param {Pick<Save, "id" | "help"> | null} saved
   */
  #join(saved) {
    const create = () => this.#ask(dealCall(this.setup), (state) => this.#host(state, noHelp()));
    if (!saved?.id) return create();
    this.#ask({ path: `/v1/games/${saved.id}` }, (state) => this.#host(state, saved.help), create);
  }

  /**
   * @param {GameState} state
   * @param {Help} help
   */
  #host(state, help) {
    const readClock = () => this.clock.set(!game.over, game.state.seconds);
    const game = new HostedGame(state, {
      onReply: () => {
        readClock();
        this.#changed();
      },
      onStale: () => this.#join({ id: state.id, help }),
    });
    this.game = game;
    this.help = help;
    readClock();
  }

  /**
   * @param {Call} call
   * @param {(reply: any) => void} takeGame
   * @param {() => void} [onStale]
   */
  #ask(call, takeGame, onStale) {
    const setDealing = (/** @type {boolean} */ isDealing) => {
      this.isDealing = isDealing;
      this.#listeners.onChange();
    };
    setDealing(true);
    this.#channel.send(call, {
      onResult: (reply) => {
        takeGame(reply);
        this.save();
        setDealing(false);
        this.#listeners.onDealt();
      },
      onGiveUp: () => setDealing(false),
      onStale,
    });
  }
}
