// Builds elements. A string child always becomes text, never markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */
/** @typedef {{title: string, text: string, tone?: string}} Message The tones are good, bad, hint and busy. */

/**
 * An element of the page's own markup.
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind] Its class, where more than an HTMLElement is needed.
 * @returns {Kind}
 */
export function byId(id, kind) {
  const node = document.getElementById(id);
  if (!(node instanceof (kind ?? HTMLElement))) throw new TypeError(`The page has no such element: #${id}`);
  return /** @type {Kind} */ (node);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function svgElement(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Kind
 * @param {Kind} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(label, onClick) {
  const node = element("button", { type: "button" }, label);
  node.addEventListener("click", onClick);
  return node;
}

/** @param {Element} toggle */
export const isPressed = (toggle) => toggle.getAttribute("aria-pressed") === "true";

/**
 * @param {Element} toggle
 * @param {(pressed: boolean) => void} [onChange]
 */
export function onToggle(toggle, onChange) {
  toggle.addEventListener("click", () => {
    toggle.setAttribute("aria-pressed", String(!isPressed(toggle)));
    onChange?.(isPressed(toggle));
  });
}

/**
 * Lets a key press a button from anywhere on the page, but for a field that is being typed in.
 * @param {Record<string, HTMLElement>} buttons By the name of the key, in capitals.
 */
export function addShortcuts(buttons) {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
    if (document.activeElement?.matches("pre, textarea, select, input:not([type=radio], [type=range])"))
      return;
    const target = buttons[event.key.toUpperCase()];
    if (!target?.checkVisibility()) return;
    event.preventDefault();
    target.click();
  });
}

/**
 * Writes a bold title and a sentence. It leaves the same words alone, or a screen reader would repeat them.
 * @param {HTMLElement} node
 * @param {Message} message
 */
export function say(node, { title, text, tone = "" }) {
  node.dataset.tone = tone;
  if (node.textContent !== `${title} ${text}`) node.replaceChildren(element("strong", {}, title), " ", text);
}
