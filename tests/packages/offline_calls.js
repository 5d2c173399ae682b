// Runs one of these functions on each item of the JSON list on standard input, for test_offline.py to judge.

import { readFileSync } from "node:fs";
import { decodeCode, LocalGame, nextHint } from "../../clients/js/offline/index.js";

/** Numbers from 0 to below 1. */
function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const cellsOf = (game) => game.rows.flatMap((row, y) => [...row].map((_, x) => [x, y]));

/** A move such as a lucky, careless player makes: anywhere on the board, but never on to a mine. */
function moveAtRandom(game, random) {
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const isMine = ([x, y]) => game.board.grid[y][x] === -1;
  const hidden = cellsOf(game).filter((cell) => game.isHidden(cell));
  const frontier = hidden.filter((cell) => game.neighbours(cell).some((near) => game.isOpened(near)));
  const some = pick([hidden, frontier]);
  const [action, cell] = pick([
    ["open", pick(some.filter((cell) => !isMine(cell)))],
    ["open", pick(frontier.filter((cell) => !isMine(cell)))],
    ["flag", pick(some.filter(isMine))],
    ["flag", pick(some)],
    ["unflag", pick(game.flags)],
    ["undo", game.moves.at(-1)],
  ]);
  if (cell && action === "undo") game.undo();
  else if (cell) game.play(action, cell);
}

const FUNCTIONS = {
  decode: decodeCode,

  neighbours(board) {
    const game = new LocalGame(board);
    return cellsOf(game).map((cell) => game.neighbours(cell));
  },

  hintAfter([board, moves]) {
    const game = new LocalGame(board);
    for (const [action, ...cell] of moves) game.play(action, cell);
    return nextHint(game);
  },

  /** `straying` is the chance of a random move in place of a hint. */
  playOnHints([board, seed, straying]) {
    const [game, random, asked] = [new LocalGame(board), randomFrom(seed), []];
    while (!game.over) {
      if (random() < straying) {
        moveAtRandom(game, random);
        continue;
      }
      const hint = nextHint(game);
      asked.push([game.rows, hint]);
      if (!hint) break;
      if (hint.wrong_flag) game.play("unflag", hint.cell);
      if (!game.play("open", hint.cell)) break;
    }
    return { asked, won: game.won };
  },
};

function resultOf(item) {
  try {
    return FUNCTIONS[process.argv[2]](item);
  } catch (error) {
    if (error.name !== "Problem") throw error;
    return { error: error.code, detail: error.detail };
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(resultOf)));
