// Messages that float over the page: waits, problems, and the question for an API key.

import { setApiKey } from "./api.js";
import { button, byId, element, say } from "./dom.js";

export class Notice {
  #message = element("p", { class: "message" });
  #actions = element("div", { class: "actions" });
  #node = element("div", { class: "notice" }, this.#message, this.#actions);

  /** `actions` maps each button's label to what it does. */
  show(message, actions) {
    say(this.#message, message);
    // A notice that is only being updated keeps its buttons, and so the keyboard's focus.
    if (this.#node.isConnected) return;
    this.#actions.replaceChildren(...Object.entries(actions).map(([label, act]) => button(label, act)));
    byId("notices").append(this.#node);
  }

  hide() {
    this.#node.remove();
  }
}

let keyEntered = null;

/** Resolves once a key is entered. Calls that ask at the same time share one form. */
export function askForKey(lastOneRefused) {
  keyEntered ??= new Promise((resolve) => {
    const form = keyForm(lastOneRefused ? "That key was refused." : "This service needs an API key.");
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      setApiKey(form.elements.key.value.trim());
      form.remove();
      keyEntered = null;
      resolve();
    });
    byId("notices").append(form);
    form.elements.key.focus();
  });
  return keyEntered;
}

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
  return element("form", { class: "notice" }, message, element("div", { class: "actions" }, input, submit));
}
