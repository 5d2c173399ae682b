// Shows the curl lines that produce what is on the page.

import { hasApiKey, urlOf } from "./api.js";
import { copyOnClick } from "./clipboard.js";
import { byId, element } from "./dom.js";

/** @import { Call } from "./api.js" */

/** @param {string} text */
const shellQuote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {Call} call */
function curlLine(call) {
  const words = ["curl", shellQuote(urlOf(call))];
  if (hasApiKey()) words.push('-H "Authorization: Bearer $NOGUESS_API_KEY"');
  // Not --data-binary, which would read a file if the text began with @.
  if (typeof call.body === "string") words.push("--data-raw", shellQuote(call.body));
  if (call.body instanceof File) words.push("--data-binary", shellQuote(`@./${call.body.name}`));
  return words.join(" ");
}

/**
 * Adds a line to the page's terminal.
 * @param {string} caption
 * @returns {(call: Call | null) => void} Shows a call there, or hides the line on null.
 */
export function addCurlLine(caption) {
  const code = element("code");
  const copy = element("button", { type: "button" }, "Copy");
  const scroller = element("pre", { tabindex: 0 }, code);
  const figure = element("figure", { hidden: "" }, element("figcaption", {}, caption), scroller, copy);
  copyOnClick(copy, () => code.textContent);
  byId("curl").append(figure);
  return (call) => {
    figure.hidden = !call;
    const line = call ? curlLine(call) : "";
    // Rewriting the same line would undo a selection.
    if (code.textContent !== line) code.textContent = line;
  };
}
