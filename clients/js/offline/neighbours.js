// Which cells are neighbours, as in solver_core/board/tilings.py, and the numbers that follow from that.

import { invalid } from "./errors.js";

/** @import { Cell, Topology } from "../noguess.js" */

/** @typedef {(number | null)[][]} Grid `grid[y][x]` is -1 for a mine, null for a void, or else a number. */
/** @typedef {{topology?: Topology, wrap?: boolean, neighbours?: number[][]}} Geometry As a reply has it. */
/** @typedef {(cell: number[]) => Cell[]} NeighboursOf */

export const MINE = -1;
const MAX_SIDE = 255;
const MAX_NEIGHBOURS = 16;

/** @param {(dx: number, dy: number) => boolean} isNeighbour */
function stepsWhere(isNeighbour) {
  const reach = [-2, -1, 0, 1, 2];
  const around = reach.flatMap((dy) => reach.map((dx) => [dx, dy]));
  return around.filter(([dx, dy]) => (dx || dy) && isNeighbour(dx, dy));
}

/** The steps from (0, 0). Where a tiling has a second kind of cell, that takes them upside down. */
const STEPS = {
  square: stepsWhere((dx, dy) => Math.abs(dx) < 2 && Math.abs(dy) < 2),
  hex: stepsWhere((dx, dy) => Math.abs(dx) < 2 && (dy === -1 || dy === 0 || (dy === 1 && dx === 0))),
  triangle: stepsWhere((dx, dy) => dy === -1 || dy === 0 || (dy === 1 && Math.abs(dx) < 2)),
  knight: stepsWhere((dx, dy) => Math.abs(dx * dy) === 2),
};

/**
 * Gives the function that lists a cell's neighbours, in reading order. A void has none, and is nobody's.
 * @param {Grid} grid Only its size and its voids count.
 * @param {Geometry} geometry
 * @returns {NeighboursOf}
 */
export function neighboursOn(grid, { topology = "square", wrap = false, neighbours }) {
  const [width, height] = sizeOf(grid);
  const given = neighbours ? { neighbours } : topology;
  const isGraph = typeof given === "object" && given !== null && "neighbours" in given;
  const indexesAround = isGraph
    ? byLists(given.neighbours, width, height)
    : bySteps(given, width, height, wrap);
  return ([x, y]) => {
    if (grid[y][x] === null) return [];
    // On a small wrapped board, two steps may reach one cell, and a step may come back.
    return [...new Set(indexesAround(x, y))]
      .sort((first, second) => first - second)
      .map((index) => /** @type {Cell} */ ([index % width, Math.floor(index / width)]))
      .filter(([column, row]) => grid[row][column] !== null && (column !== x || row !== y));
  };
}

/**
 * The same mines and voids, with every other cell's number worked out.
 * @param {Grid} grid
 * @param {NeighboursOf} neighboursOf
 * @returns {Grid}
 */
export function numbered(grid, neighboursOf) {
  const counts = grid.map((row) => row.map(() => 0));
  for (const [x, y] of minesIn(grid).flatMap(neighboursOf)) counts[y][x] += 1;
  return grid.map((row, y) =>
    row.map((value, x) => (value === null || value === MINE ? value : counts[y][x])),
  );
}

/**
 * @param {Grid} grid
 * @returns {Cell[]}
 */
export const minesIn = (grid) =>
  grid.flatMap((row, y) => row.flatMap((value, x) => (value === MINE ? [/** @type {Cell} */ ([x, y])] : [])));

/** @param {Grid} grid */
function sizeOf(grid) {
  const size = [grid[0]?.length, grid.length];
  const isRectangle =
    Array.isArray(grid) && grid.every((row) => Array.isArray(row) && row.length === size[0]);
  if (!isRectangle || !size.every((side) => side >= 1 && side <= MAX_SIDE)) {
    throw invalid(`grid must be a list of rows of one length, and each side must be from 1 to ${MAX_SIDE}.`);
  }
  return size;
}

/**
 * @param {Exclude<Topology, {neighbours: unknown}>} topology
 * @param {number} width
 * @param {number} height
 * @param {boolean} wrap
 * @returns {(x: number, y: number) => number[]}
 */
function bySteps(topology, width, height, wrap) {
  const steps =
    typeof topology === "string" && Object.hasOwn(STEPS, topology) ? STEPS[topology] : offsetsIn(topology);
  const [differsByColumn, differsByRow] = [
    topology === "hex" || topology === "triangle",
    topology === "triangle",
  ];
  if (wrap && ((differsByColumn && width % 2) || (differsByRow && height % 2))) {
    const sides = differsByRow ? "width and height" : "width";
    throw invalid(`wrap on ${topology} needs an even ${sides}, but the board is ${width}x${height}.`);
  }
  return (x, y) => {
    const down = ((differsByColumn ? x : 0) + (differsByRow ? y : 0)) % 2 ? -1 : 1;
    return steps
      .map(([dx, dy]) => [x + dx, y + down * dy])
      .filter(([column, row]) => wrap || (column >= 0 && column < width && row >= 0 && row < height))
      .map(([column, row]) => modulo(row, height) * width + modulo(column, width));
  };
}

/** @type {(value: number, divisor: number) => number} */
const modulo = (value, divisor) => ((value % divisor) + divisor) % divisor;

/**
 * @param {any} topology
 * @returns {number[][]}
 */
function offsetsIn(topology) {
  const offsets = topology?.offsets;
  if (!offsets) {
    throw invalid(
      `topology must be ${Object.keys(STEPS).join(", ")}, {"offsets": ...} or {"neighbours": ...}.`,
    );
  }
  const isStep = (/** @type {unknown} */ step) =>
    Array.isArray(step) && step.length === 2 && step.every(Number.isInteger);
  if (!Array.isArray(offsets) || offsets.length > MAX_NEIGHBOURS || !offsets.every(isStep)) {
    throw invalid(`offsets must be a list of at most ${MAX_NEIGHBOURS} steps, each [dx, dy].`);
  }
  for (const [dx, dy] of offsets) {
    if (!offsets.some((back) => back[0] === -dx && back[1] === -dy)) {
      throw invalid(`offsets has [${dx}, ${dy}] but not [${-dx}, ${-dy}]. Neighbours must be mutual.`);
    }
  }
  return offsets;
}

/**
 * @param {number[][]} lists
 * @param {number} width
 * @param {number} height
 * @returns {(x: number, y: number) => number[]}
 */
function byLists(lists, width, height) {
  const isList = (/** @type {unknown} */ list) =>
    Array.isArray(list) && list.length <= MAX_NEIGHBOURS && list.every(Number.isInteger);
  if (!Array.isArray(lists) || lists.length !== width * height || !lists.every(isList)) {
    throw invalid(
      `neighbours must have a list of at most ${MAX_NEIGHBOURS} indexes for each cell of the ` +
        `${width}x${height} board.`,
    );
  }
  for (const [index, list] of lists.entries()) {
    const stray = list.find((near) => !lists[near]?.includes(index));
    if (stray !== undefined)
      throw invalid(`In neighbours, cell ${index} lists ${stray}, which does not list it.`);
  }
  return (x, y) => lists[y * width + x];
}
