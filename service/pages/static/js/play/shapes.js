// The shapes on offer, as the API's masks. Their strokes are three cells wide or more, so that play can pass a mine.

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => boolean} isCell Is given a place's distances from the centre.
 */
function drawn(width, height, isCell) {
  const row = (/** @type {number} */ y) =>
    Array.from({ length: width }, (_, x) =>
      isCell(Math.abs(x - (width - 1) / 2), Math.abs(y - (height - 1) / 2)) ? "#" : ".",
    );
  return Array.from({ length: height }, (_, y) => row(y).join("")).join("/");
}

const HEART = [
  "..####...####..",
  ".######.######.",
  "###############",
  "###############",
  "###############",
  "###############",
  ".#############.",
  "..###########..",
  "...#########...",
  "....#######....",
  ".....#####.....",
  "......###......",
  ".......#.......",
];

export const SHAPES = [
  { name: "Heart", mines: 22, mask: HEART.join("/") },
  { name: "Ring", mines: 30, mask: drawn(17, 17, (x, y) => Math.hypot(x, y) > 3 && Math.hypot(x, y) < 8.5) },
  { name: "Diamond", mines: 22, mask: drawn(17, 17, (x, y) => x + y <= 8) },
  { name: "Cross", mines: 26, mask: drawn(16, 16, (x, y) => x < 3 || y < 3) },
  { name: "Butterfly", mines: 30, mask: drawn(21, 13, (x, y) => y <= x + 1 && x + y < 15) },
];
