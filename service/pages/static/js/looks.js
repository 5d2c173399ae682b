// How a cell appears. A look is {kind, label, text}: its CSS classes, its words for a screen reader,
// and what is written on it. A mark adds to a look.

import { percent } from "./wording.js";

export const HIDDEN = "?";
export const FLAG = "F";
export const VOID = "~";

export const MINE_LOOK = { kind: "mine", label: "mine", text: "" };
const SAFE_LOOK = { kind: "safe", label: "safe", text: "" };

export const MARKS = {
  best: { kind: "best", label: "best move" },
  cited: { kind: "cited", label: "clue of this step" },
  conflict: { kind: "conflict", label: "in conflict" },
  forced: { kind: "forced", label: "forced 50/50" },
  proved: { kind: "proved", label: "proved by this step" },
  right: { kind: "right", label: "a mine" },
  wrong: { kind: "wrong", label: "wrong flag" },
};

export function plainLook(symbol) {
  if (symbol === HIDDEN) return { kind: "hidden", label: "hidden", text: "" };
  if (symbol === FLAG) return { kind: "flag", label: "flag", text: "" };
  if (symbol === VOID) return { kind: "void", label: "no cell", text: "" };
  return { kind: `clue-${symbol}`, label: `clue ${symbol}`, text: symbol === "0" ? "" : symbol };
}

/** The looks of a position's cells, on which a solver's findings are laid in turn. */
export class Looks {
  #rows;

  constructor(rows) {
    this.#rows = rows;
    this.grid = rows.map((row) => Array.from(row, plainLook));
  }

  set(cells, look) {
    for (const [x, y] of cells) this.grid[y][x] = look;
  }

  mark(cells, mark) {
    for (const [x, y] of cells) {
      const { kind, label, text } = this.grid[y][x];
      this.grid[y][x] = { kind: `${kind} ${mark.kind}`, label: `${label}, ${mark.label}`, text };
    }
  }

  /** Shows the `safe_cells` and `mine_cells` of a solution or a step. */
  addVerdicts({ safe_cells, mine_cells }) {
    this.set(this.#showing(HIDDEN, safe_cells), SAFE_LOOK);
    this.set(this.#showing(HIDDEN, mine_cells), MINE_LOOK);
    this.mark(this.#showing(FLAG, safe_cells), MARKS.wrong);
    this.mark(this.#showing(FLAG, mine_cells), MARKS.right);
  }

  /** Shows the chance of a mine on each hidden cell that the solution leaves undecided. */
  addOdds({ probabilities, risk, interior_probability }) {
    probabilities?.forEach((row, y) =>
      row.forEach((chance, x) => {
        if (this.#rows[y][x] !== HIDDEN || !(chance > 0 && chance < 1)) return;
        const kind = `odds ${chance === interior_probability ? "interior" : risk[y][x]}`;
        const text = percent(chance);
        this.grid[y][x] = { kind, label: `${text}% chance of a mine`, text };
      }),
    );
  }

  /** Highlights a step's clues and the cells that it decides. */
  addEmphasis({ clues, safe_cells, mine_cells }) {
    this.mark(clues, MARKS.cited);
    this.mark([...safe_cells, ...mine_cells], MARKS.proved);
  }

  #showing(symbol, cells) {
    return cells.filter(([x, y]) => this.#rows[y][x] === symbol);
  }
}
