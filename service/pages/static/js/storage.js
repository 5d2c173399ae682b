// What the pages keep in the browser. A change to the form of a record takes a new prefix.

import { ROOT } from "./api.js";

const PREFIX = `noguess 1 ${ROOT} `;

/**
 * @param {string} key
 * @returns {any} What was kept, or null.
 */
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null; // Storage is blocked.
  }
}

/**
 * Tells whether that worked: storage may be blocked or full.
 * @param {string} key
 * @param {unknown} value Null forgets it.
 */
function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * Keeps a record as the newest of its kind, and forgets the oldest beyond `most`.
 * @param {string} kind
 * @param {string} name
 * @param {unknown} record
 * @param {number} most
 */
export function keepRecent(kind, name, record, most) {
  const names = [name, ...recentNames(kind).filter((other) => other !== name)];
  for (const old of names.splice(most)) keep(`${kind} ${old}`, null);
  return keep(kind, names) && keep(`${kind} ${name}`, record);
}

/** @type {(kind: string, name: string) => any} */
export const recallRecent = (kind, name) => recall(`${kind} ${name}`);

/** @type {(kind: string) => string[]} The newest first. */
export const recentNames = (kind) => recall(kind) ?? [];
