// A line chart of the latest samples, with the current value of each series written above it.

import { element, svgElement } from "../dom.js";

/** @import { Sample } from "./rates.js" */

/** @typedef {[seconds: number, height: number][]} Run Points that one line joins. */

/**
 * @typedef {object} ChartOptions
 * @property {string} title
 * @property {Record<string, string>} series The name of each of a sample's figures that is drawn.
 * @property {(value: number) => string} format
 * @property {number} lowestTop The scale never tops out below this.
 */

export const WINDOW_SECONDS = 120;
// The time axis widens as samples gather, so that a fresh page is not mostly blank.
const SPANS = [20, 60, WINDOW_SECONDS];

/**
 * The least of 1, 2, 5, 10, 20... times a power of ten that reaches `value`.
 * @param {number} value
 */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

/**
 * Splits samples into runs of points, at each one that lacks a value. The plot is 1 high.
 * @type {(samples: Sample[], key: string, top: number, span: number) => Run[]}
 */
function runsOf(samples, key, top, span) {
  const start = samples[samples.length - 1].time - span;
  /** @type {Run[]} */
  const runs = [[]];
  for (const { time, [key]: value = null } of samples) {
    if (value === null) runs.push([]);
    else runs.at(-1)?.push([time - start, 1 - value / top]);
  }
  return runs.filter((run) => run.length);
}

/** @param {Run} run A stroke of no length draws a lone point as a dot. */
const line = (run) => `M${run.join(" ")}h0`;
/** @param {Run} run */
const area = (run) => `M${run[0][0]},1 ${run.join(" ")}V1z`;

/**
 * @param {ChartOptions} options
 * @param {Sample[]} samples At least one.
 */
export function chart({ title, series, format, lowestTop }, samples) {
  const keys = Object.keys(series);
  const latest = samples[samples.length - 1];
  const peak = Math.max(...samples.flatMap((sample) => keys.map((key) => sample[key] ?? 0)));
  const span = SPANS.find((seconds) => seconds >= latest.time - samples[0].time) ?? WINDOW_SECONDS;
  const top = roundUp(Math.max(peak, lowestTop));
  /** @type {(kind: string, key: string, shape: (run: Run) => string) => SVGElement} */
  const path = (kind, key, shape) =>
    svgElement("path", { class: kind, d: runsOf(samples, key, top, span).map(shape).join("") });
  /** @type {(key: string, index: number) => HTMLElement} */
  const reading = (key, index) => {
    const value = latest[key] ?? null;
    const figure = element("b", {}, value === null ? "n/a" : format(value));
    return element("p", { class: `reading series-${index}` }, figure, ` ${series[key]}`);
  };
  const label = `${title} over ${span} seconds, peaking at ${format(peak)}`;
  const plot = svgElement(
    "svg",
    { viewBox: `0 0 ${span} 1`, preserveAspectRatio: "none", role: "img", "aria-label": label },
    svgElement("path", { class: "rules", d: [0, 0.5, 1].map((y) => `M0,${y}H${span}`).join("") }),
    path("area", keys[0], area),
    ...keys.map((key, index) => path(`series-${index}`, key, line)).reverse(),
  );
  return element(
    "article",
    { class: "card chart" },
    element("header", {}, element("h2", {}, title), ...keys.map(reading)),
    element("p", { class: "aside" }, format(top)),
    plot,
    element("footer", { class: "aside" }, element("span", {}, `${span} s ago`), element("span", {}, "now")),
  );
}
