// The chance of a mine in each cell of a game's position, kept up with it as it changes.

import { solveCall } from "../analysis.js";
import { Channel } from "../channel.js";

/** @import { Grid } from "../grid.js" */
/** @import { Looks } from "../looks.js" */
/** @import { Solution } from "../noguess.js" */

/** @typedef {{rows: string[], mines: number}} Position */

/** @param {Position} position */
export const oddsCall = ({ rows, mines }) => solveCall({ rows, mines, trust: false }, { advice: false });

export class Odds {
  #channel = new Channel("Working out the odds");
  #grid;
  #onChange;
  #pauseMs;
  #pause = 0;
  #asked = "";
  /** @type {Solution | null} */
  #solution = null;

  /**
   * @param {Grid} grid
   * @param {() => void} onChange
   * @param {number} [pauseMs] How long a position must last to be worth a request.
   */
  constructor(grid, onChange, pauseMs = 0) {
    this.#grid = grid;
    this.#onChange = onChange;
    this.#pauseMs = pauseMs;
  }

  get areShown() {
    return this.#solution !== null;
  }

  /**
   * @param {Position | null} position Null puts the odds away.
   * @param {boolean} [followsOn] Whether it only adds to the last one, whose proofs may then stay meanwhile.
   */
  weigh(position, followsOn = false) {
    // Flags change no odds.
    const asked = position ? `${position.mines} ${position.rows.join("/").replaceAll("F", "?")}` : "";
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#channel.drop();
    clearTimeout(this.#pause);
    this.#grid.busy = position !== null;
    if (!position || !followsOn) this.#solution = null;
    if (!position) return;
    const show = (/** @type {Solution | null} */ solution = null) => {
      this.#solution = solution;
      this.#grid.busy = false;
      this.#onChange();
    };
    const send = () => this.#channel.send(oddsCall(position), { onResult: show, onGiveUp: show });
    this.#pause = setTimeout(send, this.#pauseMs);
  }

  /** @param {Looks} looks */
  addTo(looks) {
    if (!this.#solution) return;
    looks.addOdds(this.#solution);
    looks.addVerdicts(this.#solution);
  }
}
