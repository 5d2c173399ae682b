// Messages that float over the page: waits, problems, and the question for an API key.

import { setApiKey } from "./api.js";
import { button, byId, element, say } from "./dom.js";

/** @import { Message } from "./dom.js" */

export class Notice {
  #labels = "";
  #message = element("p", { class: "message" });
  #actions = element("div", { class: "actions" });
  #node = element("div", { class: "notice" }, this.#message, this.#actions);

  /**
   * @param {Message} message
   * @param {Record<string, () => void>} actions What each button does, by its label.
   */
  show(message, actions) {
    say(this.#message, message);
    // A notice that is only being updated keeps its buttons, and so the keyboard's focus.
    const labels = Object.keys(actions).join();
    if (this.#node.isConnected && labels === this.#labels) return;
    this.#labels = labels;
    this.#actions.replaceChildren(...Object.entries(actions).map(([label, act]) => button(label, act)));
    byId("notices").append(this.#node);
  }

  hide() {
    this.#node.remove();
  }
}

/** @type {Promise<void> | null} */
let keyEntered = null;

/**
 * Resolves once a key is entered. Calls that ask at the same time share one form.
 * @param {boolean} lastOneRefused
 */
export function askForKey(lastOneRefused) {
  keyEntered ??= new Promise((resolve) => {
    const { form, input } = keyForm(
      lastOneRefused ? "That key was refused." : "This service needs an API key.",
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      setApiKey(input.value.trim());
      form.remove();
      keyEntered = null;
      resolve();
    });
    byId("notices").append(form);
    input.focus();
  });
  return keyEntered;
}

/** @param {string} title */
function keyForm(title) {
  const message = element("p", { class: "message" });
  say(message, { title, text: "A key is kept only in this tab." });
  // A header cannot carry other characters.
  const rules = { required: "", pattern: "[ -~]+", title: "Printable ASCII characters" };
  const input = element("input", {
    name: "key",
    type: "password",
    autocomplete: "off",
    "aria-label": "API key",
    ...rules,
  });
  const submit = element("button", { class: "primary" }, "Use key");
  const actions = element("div", { class: "actions" }, input, submit);
  return { form: element("form", { class: "notice" }, message, actions), input };
}
