// What the Play page shows for a state of the game: the looks of the cells, and the message.

import { FLAG, HIDDEN, Looks, MARKS, MINE_LOOK, plainLook } from "../looks.js";
import { count } from "../wording.js";
import { hintMessage } from "./hint.js";

const HIT = { kind: "hit", label: "opened" };

const LOGIC_NEEDED = {
  single: "One clue at a time will clear this board.",
  pair: "This board needs two clues at a time, at most.",
  enumeration: "Somewhere this board needs several clues at once.",
  mine_count: "Somewhere this board needs the count of mines left.",
};

export const blankLooks = ({ width, height }) => new Looks(Array(height).fill(HIDDEN.repeat(width)));

export function gameLooks({ game, hint, odds }) {
  const looks = new Looks(game.rows);
  if (game.won) {
    looks.set(game.board.mine_cells, plainLook(FLAG));
    looks.mark(game.board.mine_cells, MARKS.right);
  } else if (game.lost) {
    looks.set(
      game.board.mine_cells.filter((cell) => game.isHidden(cell)),
      MINE_LOOK,
    );
    looks.mark(
      game.flags.filter((cell) => !game.isMine(cell)),
      MARKS.wrong,
    );
    looks.mark(game.hitMines, HIT);
  } else {
    if (odds) looks.addOdds(odds);
    if (odds || hint) looks.addVerdicts(odds ?? hint);
    if (hint) looks.addEmphasis(hint);
    if (hint?.guess) looks.mark([hint.guess], MARKS.best);
  }
  return looks;
}

export function gameMessage({ game, hint, odds, help }, time) {
  if (!game)
    return {
      title: "Open any cell.",
      text: "The board is dealt around your first click.",
    };
  const { no_guess, stats } = game.board;
  if (game.won) {
    const undos = help.undos ? ` and ${count(help.undos, "undo")}` : "";
    const text = `${count(help.hints, "hint")}${undos}, on a board of 3BV ${stats["3bv"]}.`;
    return { title: `Cleared in ${time}!`, text, tone: "good" };
  }
  if (game.lost) {
    const text = no_guess
      ? "There was a safe move. Undo, and ask for a hint to see it."
      : "Undo to try another cell.";
    return { title: "That was a mine.", text, tone: "bad" };
  }
  if (hint) return hintMessage(hint, game);
  if (odds)
    return {
      title: "The odds.",
      text: "A tick is proved safe; a small number is the percent chance of a mine.",
    };
  if (no_guess) return { title: "No guess needed.", text: LOGIC_NEEDED[stats.logic] };
  return { title: "This board may need a guess.", text: "It is not known to be clearable by logic alone." };
}
