// Play with no service: the rules of the game, share codes, and hints from a board's stored solution path.

export { decodeCode } from "./codes.js";
export { LocalGame } from "./game.js";
export { nextHint } from "./hints.js";

/** @typedef {import("./game.js").Action} Action */
/** @typedef {import("./game.js").Move} Move */
/** @typedef {import("./game.js").Playable} Playable */
/** @typedef {import("./codes.js").DecodedBoard} DecodedBoard */
/** @typedef {import("./hints.js").PathHint} PathHint */
