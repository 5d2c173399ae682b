// The lists and the verdict of the Status page, from one reading of /v1/stats.

import { element } from "../dom.js";
import { count, duration } from "../wording.js";
import { traffic } from "./rates.js";

/** @import { Message } from "../dom.js" */
/** @import { Schemas } from "../noguess.js" */
/** @import { Stats } from "./rates.js" */

/** @type {Record<string, string>} */
const ITEM_NOUNS = { generate: "board", solve: "position", simulation: "game" };
const NEARLY_FULL = 0.8;
// Lower, because one caller is refused at two thirds of the games' room.
const GAMES_NEARLY_FULL = 0.55;

/** @param {number} number */
const whole = (number) => Math.round(number).toLocaleString("en");
/** @param {number} bytes */
const mebibytes = (bytes) => `${whole(bytes / 2 ** 20)} MiB`;
/** @param {(number | null | undefined)[]} sizes */
const partOf = (...sizes) =>
  sizes
    .filter((size) => typeof size === "number")
    .map(mebibytes)
    .join(" of ") || null;
/** @param {string} state */
const badge = (state) => element("span", { class: `badge ${state}` }, state);
/** @type {(name: string, value: Node) => HTMLElement} */
const entry = (name, value) => element("p", { class: "entry" }, element("span", {}, name), value);
/** @param {Node[]} children */
const item = (...children) => element("li", {}, ...children);

/**
 * @template Thing
 * @param {Thing[] | undefined} things
 * @param {(thing: Thing) => HTMLElement} toItem
 * @param {string} whenEmpty
 */
function listOf(things, toItem, whenEmpty) {
  if (things?.length) return things.map(toItem);
  return [element("li", { class: "aside" }, things ? whenEmpty : "Unknown while Redis is down.")];
}

/** @type {(stats: Stats) => Message} */
export function health({ mode, store }) {
  if (!store)
    return {
      title: "Redis is down.",
      text: "Quick requests are still served; jobs and batches are not.",
      tone: "bad",
    };
  if (store.refusal) return { title: "No work can be queued.", text: store.refusal, tone: "bad" };
  if (!store.workers.length)
    return { title: "No worker is running.", text: "Jobs and batches will wait for one.", tone: "bad" };
  if (store.room_held > NEARLY_FULL * store.room_size)
    return {
      title: "The store is nearly full.",
      text: "Larger work is refused until some expires, or is freed with noguess jobs.",
      tone: "hint",
    };
  if (store.games_room_held > GAMES_NEARLY_FULL * store.games_room_size)
    return {
      title: "Games hold much of their room.",
      text: "The largest caller's new games may be refused until some expire, or are freed with noguess jobs.",
      tone: "hint",
    };
  const where = mode === "embedded" ? "embedded, so jobs end with the process" : "on Redis";
  return { title: "Ready.", text: `${count(store.workers.length, "worker")}, ${where}.`, tone: "good" };
}

/** @param {Schemas["RecentBatch"]} batch */
function batchItem({ number, kind, status, total, done, failed, items_per_second, eta_seconds }) {
  const name = `#${number}: ${count(total, ITEM_NOUNS[kind] ?? "item")}`;
  const details = [
    `${whole(done)} done`,
    failed && `${whole(failed)} failed`,
    items_per_second && `${whole(items_per_second)} a second`,
    eta_seconds && `${duration(Math.ceil(eta_seconds))} to go`,
  ];
  return item(
    entry(name, badge(status)),
    element("progress", { max: total, value: done, "aria-label": name }),
    element("p", { class: "aside" }, details.filter(Boolean).join(" · ")),
  );
}

/** @param {Stats} stats */
export const batchItems = ({ store }) =>
  listOf(store?.batches, batchItem, "None lately. POST /v1/batches starts one.");

/** @param {Stats} stats */
export const workerItems = ({ store }) =>
  listOf(
    store?.workers,
    ({ name, busy }) => item(entry(name, badge(busy ? "busy" : "idle"))),
    "None is running.",
  );

/** @param {Stats} stats */
export function totalItems(stats) {
  const { answers, generation, store } = stats;
  const totals = {
    "API requests": whole(traffic(stats).requests),
    "Cached, inline, queued": [answers.cache, answers.inline, answers.queued].map(whole).join(" · "),
    "Boards generated": whole(generation.boards),
    "Deals a board": generation.deals_per_board?.toFixed(1),
    "Jobs failed": store && whole(store.job_outcomes.failed),
    "Oldest queued job": store && duration(store.queues.jobs.oldest_seconds),
    "Batch items to do": store && whole(store.queues.batches.pending_items),
    "Held by work": partOf(store?.room_held, store?.room_size),
    Games: store && whole(store.games),
    "Held by games": partOf(store?.games_room_held, store?.games_room_size),
    "Store, with its cache": partOf(store?.memory_used, store?.memory_limit),
  };
  return Object.entries(totals).map(([name, value]) => item(entry(name, element("b", {}, value ?? "n/a"))));
}
