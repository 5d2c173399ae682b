// Links that people share. Markdown and chat programs end a link at punctuation, and some cut a long one.

import { queryString } from "./noguess.js";

/** @typedef {Record<string, unknown>} Parameters Those that are null or undefined are left out. */

export const CUT_LINK = { title: "That link is damaged.", text: "Copy the whole of it again.", tone: "bad" };

/** What could end a link or be read as Markdown. `_` and `-` stay, because share codes have them. */
const RISKY_PUNCTUATION = /[*:?]|,(?!\d)|\.(?![a-z\d])/gi;

/** @param {string} mark */
const percentEncoded = (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;

/** @param {Parameters} parameters */
const chatSafe = (parameters) => queryString(parameters).replace(RISKY_PUNCTUATION, percentEncoded);

/** @param {Parameters} parameters */
export const queryFor = (parameters) => `?${chatSafe(parameters)}`.replace(/[^a-z\d]$/i, "$&&end");

/**
 * A fragment that has `v` must have `end` too, so a link that was cut short is always noticed.
 * @param {Parameters} parameters
 */
export const fragmentFor = (parameters) => `#${chatSafe({ v: 2, ...parameters })}&end`;

/** @param {URLSearchParams} fragment */
export const isCut = (fragment) => fragment.has("v") && !fragment.has("end");
