// Which board to play. A setup is the parameters of /v1/generate, or {code}; the page's URL holds the same.

import { byId } from "../dom.js";

const CUSTOM = "custom";
const SIZE = ["width", "height", "mines"];
const PARAMETERS = [
  "preset",
  ...SIZE,
  "seed",
  "first_click",
  "min_logic",
  "max_logic",
  "min_3bv",
  "max_3bv",
  "strategy",
  "rng",
  "method",
  "version",
];

const form = byId("setup");
const fields = form.elements;

const drawSeed = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/** By the date in UTC, and with its first click fixed, so that everybody has the same board. */
export function dailySetup() {
  return {
    preset: "intermediate",
    seed: `daily-${new Date().toISOString().slice(0, 10)}`,
    first_click: "8,8",
  };
}

export function setupFromUrl() {
  const query = new URLSearchParams(location.search);
  if (query.has("daily")) return dailySetup();
  if (query.has("code")) return { code: query.get("code") };
  const given = Object.fromEntries([...query].filter(([name]) => PARAMETERS.includes(name)));
  const roomy = matchMedia("(min-width: 40rem)").matches;
  const size = SIZE.some((name) => name in given)
    ? {}
    : { preset: roomy && !given.seed ? "intermediate" : "beginner" };
  return { ...size, ...given, seed: given.seed ?? drawSeed() };
}

/** Whether it names one board already, or awaits the player's first click. */
export const isComplete = (setup) => "first_click" in setup || "code" in setup;

export function callFor(setup) {
  if ("code" in setup) return { path: "/v1/boards", body: JSON.stringify(setup), queues: true };
  return { path: "/v1/generate", query: setup, queues: true };
}

/** The size to draw before the deal. If a link's size is out of range, the deal will say so. */
export function sizeInForm() {
  const side = (input) => Math.min(Math.max(Math.trunc(input.value), 1), input.max);
  return { width: side(fields.width), height: side(fields.height), mines: Number(fields.mines.value) };
}

export function showSetup(setup) {
  fields.preset.value = "width" in setup ? CUSTOM : (setup.preset ?? "beginner");
  for (const name of SIZE) fields[name].value = setup[name] ?? "";
  showPreset();
  const matches = ({ dataset }) => dataset.min === setup.min_logic && dataset.max === setup.max_logic;
  fields.difficulty.selectedIndex = Math.max([...fields.difficulty.options].findIndex(matches), 0);
  fields.seed.value = setup.seed ?? "";
}

function showPreset() {
  const { value, dataset } = form.querySelector("[name=preset]:checked");
  fields.custom.hidden = fields.custom.disabled = value !== CUSTOM;
  if (value !== CUSTOM) for (const name of SIZE) fields[name].value = dataset[name];
}

function setupInForm() {
  const { min, max } = fields.difficulty.selectedOptions[0].dataset;
  const size = fields.preset.value === CUSTOM ? sizeInForm() : { preset: fields.preset.value };
  return { ...size, seed: fields.seed.value || drawSeed(), min_logic: min, max_logic: max };
}

/** Calls `onChoice` whenever the form settles on a board. `seedInPlay` gives the seed last dealt. */
export function listenToSetup(onChoice, seedInPlay) {
  let typedSeed = null;
  form.addEventListener("input", ({ target }) => {
    if (target === fields.seed) typedSeed = target.value;
    showPreset();
    if (form.checkValidity()) onChoice(setupInForm());
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // "New game" draws a seed, but not over one that was typed and has yet to be played.
    if (!typedSeed || typedSeed !== fields.seed.value || typedSeed === seedInPlay())
      fields.seed.value = drawSeed();
    onChoice(setupInForm());
  });
}
