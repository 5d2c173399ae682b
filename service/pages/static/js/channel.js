// A line of requests in which only the newest counts. It shows the wait and whatever goes wrong.

import { Problem, hasApiKey, request } from "./api.js";
import { Notice, askForKey } from "./notices.js";

const PROBLEM_TITLES = {
  ambiguous_symbol: "A symbol is ambiguous.",
  impossible_board: "No such board exists.",
  inconsistent_position: "An impossible position.",
  invalid_request: "That cannot be used.",
  queue_full: "The service is busy.",
  rate_limited: "Too many requests.",
  too_hard: "Too hard.",
  too_large: "Too large.",
  unavailable: "The service is unavailable.",
  unreachable: "No connection.",
};

export const titleOf = (problem) => PROBLEM_TITLES[problem.code] ?? "Something went wrong.";

export class Channel {
  #activity;
  #notice = new Notice();
  #latest = new AbortController();

  /** `activity` names the work, as in "Dealing the board". */
  constructor(activity) {
    this.#activity = activity;
  }

  /**
   * Replaces any call under way. At most one of these is then called, unless a newer call comes first:
   * `onResult`; `onRefusal`, for a fault in the input (without it, that is a notice like other problems);
   * `onGiveUp`, if the user cancels or is left with a notice. "Try again" starts the call afresh.
   * `onDelay` hears of each problem that only puts the call off: a key that is needed, or a busy service.
   */
  async send(call, handlers) {
    const { onResult, onRefusal, onGiveUp, onDelay } = handlers;
    this.drop();
    const { signal } = (this.#latest = new AbortController());
    const retry = () => signal.aborted || this.send(call, handlers);
    const cancel = () => {
      this.drop();
      onGiveUp?.();
    };
    try {
      const result = await request(call, signal, (job) => this.#showJob(job, cancel));
      if (signal.aborted) return;
      this.#notice.hide();
      onResult(result);
    } catch (problem) {
      if (signal.aborted && (problem instanceof Problem || problem === signal.reason)) return;
      if (!(problem instanceof Problem)) throw problem;
      this.#notice.hide();
      const refused = problem.status === 422 || problem.status === 413;
      if (problem.status === 401 || problem.retryAfter) onDelay?.(problem);
      if (refused && onRefusal) onRefusal(problem);
      else if (problem.status === 401) askForKey(hasApiKey()).then(retry);
      else if (problem.retryAfter) this.#retryLater(problem, retry, cancel);
      else {
        this.#showProblem(problem, refused ? {} : { "Try again": retry });
        onGiveUp?.();
      }
    }
  }

  /** Forgets the call under way, and cancels its job if it has one. */
  drop() {
    this.#latest.abort();
    this.#notice.hide();
  }

  #showJob(job, cancel) {
    const text = job.status === "queued" ? "Waiting for a worker." : "A worker has it.";
    this.#notice.show({ title: `${this.#activity}…`, text, tone: "busy" }, { Cancel: cancel });
  }

  #retryLater(problem, retry, cancel) {
    const text = `${problem.detail} This page will try again by itself.`;
    this.#notice.show({ title: titleOf(problem), text, tone: "busy" }, { Cancel: cancel });
    setTimeout(retry, problem.retryAfter * 1000);
  }

  #showProblem(problem, actions) {
    const message = { title: titleOf(problem), text: problem.detail, tone: "bad" };
    this.#notice.show(message, { ...actions, Dismiss: () => this.drop() });
  }
}
