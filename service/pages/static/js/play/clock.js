// The game's timer. It reads the time rather than counting ticks, so a background tab stays right.

import { duration } from "../wording.js";

const TICK_MS = 250;

export class Clock {
  #node;
  #elapsedMs = 0;
  #runningSince = null;
  #ticker;

  constructor(node) {
    this.#node = node;
  }

  get text() {
    const runningMs = this.#runningSince === null ? 0 : performance.now() - this.#runningSince;
    return duration((this.#elapsedMs + runningMs) / 1000);
  }

  start() {
    if (this.#runningSince !== null) return;
    this.#runningSince = performance.now();
    this.#ticker = setInterval(() => this.#show(), TICK_MS);
  }

  stop() {
    if (this.#runningSince !== null) this.#elapsedMs += performance.now() - this.#runningSince;
    this.#runningSince = null;
    clearInterval(this.#ticker);
    this.#show();
  }

  reset() {
    this.stop();
    this.#elapsedMs = 0;
    this.#show();
  }

  #show() {
    if (this.#node.textContent !== this.text) this.#node.textContent = this.text;
  }
}
