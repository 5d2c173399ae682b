// Plays a pack at the terminal, with no service. A pack is a file of boards with their solution paths:
//
//   noguess batch --count 3 --seed pack --difficulty medium --explain --output pack.ndjson
//   node examples/play_pack.mjs pack.ndjson          # you play
//   node examples/play_pack.mjs pack.ndjson --auto   # it follows its own hints

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
// In your own project, this is "noguess-client/offline".
import { LocalGame, nextHint } from "../clients/js/offline/index.js";

/** @import { Action, Playable } from "../clients/js/offline/index.js" */
/** @typedef {LocalGame<Playable>} Game */

const USAGE = "Usage: node play_pack.mjs PACK [--auto]";
const HELP = "Type open X Y, flag X Y, unflag X Y, chord X Y, hint, undo, skip or quit.";

/** @param {Game} game */
function draw({ board, rows }) {
  const { topology = "square", wrap } = board;
  /** @type {(label: string | number, cells: (string | number)[]) => string} */
  const line = (label, cells) => [label, ...cells].map((text) => String(text).padStart(3)).join("");
  console.log(line("", [...Array(rows[0].length).keys()]));
  for (const [y, row] of rows.entries())
    console.log(line(y, [...row.replaceAll("0", ".").replaceAll("~", " ")]));
  if (topology !== "square" || wrap) {
    const name = typeof topology === "string" ? topology : "the board's own";
    console.log(`Neighbours: ${name}${wrap ? ", with wrap" : ""}. Type around X Y to list a cell's.`);
  }
}

/** @param {Game} game */
function followHints(game) {
  while (!game.over) {
    const hint = nextHint(game);
    if (!hint) return;
    game.play("open", hint.cell);
  }
}

/**
 * @param {Game} game
 * @param {string} word
 * @param {number[]} cell
 */
function obey(game, word, cell) {
  if (word === "hint") {
    const hint = nextHint(game);
    for (const step of hint?.steps ?? []) console.log(step.text);
    const advice = hint && `${hint.wrong_flag ? "Take the flag off" : "Open"} ${hint.cell.join(" ")}.`;
    console.log(advice ?? "The stored path ends here, so you may have to guess.");
  } else if (word === "around") {
    console.log(game.neighbours(cell).join("  "));
  } else if (word === "undo") {
    game.undo();
    draw(game);
  } else if (["open", "flag", "unflag", "chord"].includes(word)) {
    game.play(/** @type {Action} */ (word), cell);
    draw(game);
    if (game.lost) console.log("That was a mine. Type undo or skip.");
  } else {
    console.log(HELP);
  }
}

/**
 * Tells whether the player wants the next board.
 * @param {Game} game
 * @param {AsyncIterator<string>} commands
 */
async function askPlayer(game, commands) {
  draw(game);
  console.log(HELP);
  while (!game.won) {
    process.stdout.write(`${game.mines - game.flags.length} mines left> `);
    const { done, value } = await commands.next();
    const [word, ...numbers] = done ? ["quit"] : (value.match(/[^\s,]+/g) ?? [""]);
    if (word === "quit" || word === "skip") return word === "skip";
    try {
      obey(game, word, numbers.map(Number));
    } catch (error) {
      console.log(/** @type {Error} */ (error).message);
    }
  }
  return true;
}

/** @param {string[]} words */
async function main(words) {
  const [path, ...others] = words.filter((word) => word !== "--auto");
  if (!path || path.startsWith("-") || others.length) throw new Error(USAGE);
  const lines = readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line.trim());
  const terminal = words.includes("--auto") ? null : createInterface({ input: process.stdin });
  const commands = terminal?.[Symbol.asyncIterator]();
  let wins = 0;
  try {
    for (const [index, text] of lines.entries()) {
      const line = JSON.parse(text);
      const name = `Board ${line.id ?? index + 1}`;
      if (line.error) {
        console.log(`${name} could not be made: ${line.error.detail}`);
        continue;
      }
      /** @type {Game} */
      const game = new LocalGame(line);
      if (game.board.first_click) game.play("open", game.board.first_click);
      if (commands) console.log(`\n${name}`);
      if (!commands) followHints(game);
      else if (!(await askPlayer(game, commands))) break;
      console.log(
        `${name}: ${game.won ? "won" : game.lost ? "lost" : "unfinished"} after ${game.moves.length} moves.`,
      );
      wins += Number(game.won);
    }
  } finally {
    terminal?.close();
  }
  console.log(`Won ${wins} of ${lines.length}.`);
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 1;
}
