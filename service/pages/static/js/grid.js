// A board on the page: an ARIA grid with rulers and a roving focus. It knows nothing of the rules.

import { byId, element, onToggle } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { cellName } from "./wording.js";

const PAGE_ROWS = 8;
// Past this many cells the browser is told to skip the rows that are out of sight.
const HUGE_BOARD = 4000;

export class Grid {
  #frame;
  #node;
  #cells = [];
  #shown = [];
  #cursor = [0, 0];

  /** Each handler is given the cell: `onPress`, `onAlternate`, and optionally `onSweep` and `onKey(cell, key)`. */
  constructor(frame, label, handlers) {
    this.#frame = frame;
    this.#node = element("div", { role: "grid", "aria-label": label });
    frame.append(this.#node);
    listenForGestures(this.#node, cellOf, handlers);
    this.#node.addEventListener("focusin", (event) => this.#moveCursor(cellOf(event.target) ?? this.#cursor));
    this.#node.addEventListener("keydown", (event) => this.#onKeyDown(event, handlers));
    // Container units would do this, but then every move restyles every cell.
    const measure = () => frame.style.setProperty("--room", `${frame.clientWidth}px`);
    addEventListener("resize", measure);
    measure();
    onToggle(byId("fit"), (fit) => frame.classList.toggle("fit", fit));
  }

  /** Shows rows of looks, touching only the cells that changed. */
  paint(looks) {
    if (looks.length !== this.#height || looks[0].length !== this.#width)
      this.#build(looks[0].length, looks.length);
    looks.forEach((row, y) =>
      row.forEach(({ kind, label, text }, x) => {
        const shown = this.#shown[y]?.[x];
        if (shown?.kind === kind && shown.label === label) return;
        const node = this.#cells[y][x];
        node.className = `cell ${kind}`;
        node.textContent = text;
        node.setAttribute("aria-label", `${cellName([x, y])} ${label}`);
      }),
    );
    this.#shown = looks;
  }

  /** Fades the solver's findings while newer ones are on their way. */
  set busy(busy) {
    this.#node.setAttribute("aria-busy", busy);
  }

  /** Scrolls the cells into view, and makes the first the one that the keyboard acts on. */
  reveal(cells) {
    for (const cell of cells.slice(0, 16).reverse()) {
      this.#nodeAt(cell).scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    if (cells.length) this.#moveCursor(cells[0]);
    if (this.#node.contains(document.activeElement)) this.#nodeAt(this.#cursor).focus();
  }

  get #width() {
    return this.#cells[0]?.length;
  }

  get #height() {
    return this.#cells.length;
  }

  #nodeAt([x, y]) {
    return this.#cells[y][x];
  }

  #build(width, height) {
    const tick = (number) => element("span", { class: "tick", "aria-hidden": true }, number);
    this.#cells = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) =>
        element("div", { role: "gridcell", tabindex: -1, "data-cell": `${x},${y}` }),
      ),
    );
    this.#node.replaceChildren(
      element(
        "div",
        { class: "ruler", "aria-hidden": true },
        tick(""),
        ...this.#cells[0].map((_, x) => tick(x)),
      ),
      ...this.#cells.map((row, y) => element("div", { role: "row" }, tick(y), ...row)),
    );
    this.#frame.style.setProperty("--columns", width);
    this.#frame.style.setProperty("--rows", height);
    this.#frame.classList.toggle("huge", width * height > HUGE_BOARD);
    this.#shown = [];
    this.#cursor = [width >> 1, height >> 1];
    this.#nodeAt(this.#cursor).tabIndex = 0;
  }

  #moveCursor(cell) {
    this.#nodeAt(this.#cursor).tabIndex = -1;
    this.#nodeAt(cell).tabIndex = 0;
    this.#cursor = cell;
  }

  #onKeyDown(event, { onPress, onAlternate, onKey }) {
    if (event.altKey || event.metaKey) return;
    const destination = this.#destination(event);
    const key = event.key.toUpperCase();
    if (destination) this.#nodeAt(destination).focus();
    else if (event.ctrlKey) return;
    else if (key === "ENTER" || key === " ") onPress(this.#cursor);
    else if (key === "F") onAlternate(this.#cursor);
    else if (!onKey?.(this.#cursor, key)) return;
    event.preventDefault();
  }

  #destination({ key, ctrlKey }) {
    const [x, y] = this.#cursor;
    const [right, bottom] = [this.#width - 1, this.#height - 1];
    return {
      ArrowLeft: [Math.max(x - 1, 0), y],
      ArrowRight: [Math.min(x + 1, right), y],
      ArrowUp: [x, Math.max(y - 1, 0)],
      ArrowDown: [x, Math.min(y + 1, bottom)],
      PageUp: [x, Math.max(y - PAGE_ROWS, 0)],
      PageDown: [x, Math.min(y + PAGE_ROWS, bottom)],
      Home: [0, ctrlKey ? 0 : y],
      End: [right, ctrlKey ? bottom : y],
    }[key];
  }
}

const cellOf = (node) => node.dataset.cell?.split(",").map(Number);
