// The game's timer. It reads the time rather than counting ticks, so a background tab stays right.

export class Clock {
  #seconds = 0;
  /** @type {number | null} */
  #runningSince = null;

  get seconds() {
    return (
      this.#seconds + (this.#runningSince === null ? 0 : (performance.now() - this.#runningSince) / 1000)
    );
  }

  /**
   * @param {boolean} running
   * @param {number} [seconds]
   */
  set(running, seconds = this.seconds) {
    this.#seconds = seconds;
    this.#runningSince = running ? performance.now() : null;
  }
}
