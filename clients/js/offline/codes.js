// Reads share codes. solver_core/board/codes.py writes them, and describes their bytes.

import { invalid } from "./errors.js";
import { MINE, minesIn, neighboursOn, numbered } from "./neighbours.js";

/** @import { Cell, Layout } from "../noguess.js" */

/**
 * @typedef {Pick<
 *   Layout, "topology" | "wrap" | "width" | "height" | "mines" | "first_click" | "mine_cells" | "grid"
 * > & {code: string}} DecodedBoard These fields are as /v1/boards gives them.
 */

const TILINGS = /** @type {const} */ (["square", "hex", "triangle", "knight"]);
const [WRAPS, HAS_VOIDS] = [16, 32];
const NO_CLICK = 255;
const CHECKSUM_BYTES = 4;
// Of the largest board, with a void.
const LONGEST_DIGITS = 21_700;
// biome-ignore lint/suspicious/noControlCharactersInRegex: Python takes these for white space too.
const SPACE = /[\p{White_Space}\x1c-\x1f]/gu;

const damaged = () => invalid("The board code is damaged or cut short; copy the whole of it again.");

/**
 * Opens a share code, in which white space is ignored. A damaged one throws an `invalid_request`.
 * @param {string} text
 * @returns {DecodedBoard}
 */
export function decodeCode(text) {
  const code = String(text).replace(SPACE, "");
  const [, version, digits] = /^v(\d)([\w-]*)$/.exec(code) ?? [];
  if (!version) {
    throw invalid(
      "That is not a board code, or it is damaged: one is v1, v2 or v3 and then letters, digits, - and _.",
    );
  }
  if (!["1", "2", "3"].includes(version)) {
    throw invalid(`The board code is damaged, or of a version (v${version}) newer than this program.`);
  }
  const [width, height, x, y, ...rest] = checkedBytes(digits);
  const kind = version === "3" ? rest.shift() : version === "2" ? HAS_VOIDS : 0;
  if (kind === undefined || !width || !height || kind >= 2 * HAS_VOIDS) throw damaged();
  const [topology, wrap] = [TILINGS[kind % WRAPS], Boolean(kind & WRAPS)];
  if (!topology || (version === "3" && topology === "square" && !wrap)) throw damaged();
  const geometry = { ...(topology !== "square" && { topology }), ...(wrap && { wrap }) };

  const cells = cellsIn(rest, width * height, Boolean(kind & HAS_VOIDS));
  const layout = Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width));
  /** @type {Cell | null} */
  const first_click = x === NO_CLICK && y === NO_CLICK ? null : [x, y];
  if (first_click && typeof layout[y]?.[x] !== "number") throw damaged();
  let neighboursOf;
  try {
    neighboursOf = neighboursOn(layout, geometry);
  } catch {
    throw damaged(); // It wraps on a side that is odd.
  }
  const [grid, mine_cells] = [numbered(layout, neighboursOf), minesIn(layout)];
  return { ...geometry, width, height, mines: mine_cells.length, first_click, mine_cells, grid, code };
}

/**
 * The bytes before the checksum.
 * @param {string} digits Unpadded base64url.
 */
function checkedBytes(digits) {
  if (digits.length > LONGEST_DIGITS || digits.length % 4 === 1) throw damaged();
  const base64 = digits.replaceAll("-", "+").replaceAll("_", "/");
  const binary = atob(base64);
  // The last digit has spare bits, which the checksum does not cover.
  if (!btoa(binary).startsWith(base64) || binary.length < CHECKSUM_BYTES) throw damaged();
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const body = bytes.subarray(0, -CHECKSUM_BYTES);
  if (new DataView(bytes.buffer).getUint32(body.length, true) !== crc32(body)) throw damaged();
  return body;
}

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/**
 * In reading order: null for a void, `MINE`, or 0.
 * @param {number[]} bytes
 * @param {number} count
 * @param {boolean} hasVoids
 */
function cellsIn(bytes, count, hasVoids) {
  const voidBytes = hasVoids ? Math.ceil(count / 8) : 0;
  const voids = hasVoids ? bitsIn(bytes.slice(0, voidBytes), count) : Array(count).fill(false);
  const cellCount = voids.filter((isVoid) => !isVoid).length;
  if (cellCount === 0 || (hasVoids && cellCount === count)) throw damaged();
  const mines = bitsIn(bytes.slice(voidBytes), cellCount).values();
  return voids.map((isVoid) => (isVoid ? null : mines.next().value ? MINE : 0));
}

/**
 * The bitmap must fill the bytes, and be padded with zeros.
 * @param {number[]} bytes
 * @param {number} count
 */
function bitsIn(bytes, count) {
  const bits = bytes.flatMap((byte) => [7, 6, 5, 4, 3, 2, 1, 0].map((bit) => Boolean((byte >> bit) & 1)));
  if (bytes.length !== Math.ceil(count / 8) || bits.includes(true, count)) throw damaged();
  return bits.slice(0, count);
}
