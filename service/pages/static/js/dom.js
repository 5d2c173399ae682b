// Builds elements. A string child always becomes text, never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function button(label, onClick) {
  const node = element("button", { type: "button" }, label);
  node.addEventListener("click", onClick);
  return node;
}

export const isPressed = (toggle) => toggle.getAttribute("aria-pressed") === "true";

export function onToggle(toggle, onChange = () => {}) {
  toggle.addEventListener("click", () => {
    toggle.setAttribute("aria-pressed", !isPressed(toggle));
    onChange(isPressed(toggle));
  });
}

/** Writes a bold title and a sentence. It leaves the same words alone, or a screen reader would repeat them. */
export function say(node, { title, text, tone = "" }) {
  node.dataset.tone = tone;
  if (node.textContent !== `${title} ${text}`) node.replaceChildren(element("strong", {}, title), " ", text);
}
