// The one-clue calculator.

import { Channel, titleOf } from "../channel.js";
import { addCurlLine } from "../curl.js";
import { byId, element, say } from "../dom.js";
import { percent } from "../wording.js";

const chance = (value) => (value === null ? null : `${percent(value)}%`);

function figures(calculation) {
  const entries = Object.entries({
    "Chance of a mine": chance(calculation.mine_probability),
    "Chance of safety": chance(calculation.safe_probability),
    Risk: calculation.risk,
    "Mines in the group": calculation.mines_in_group,
    "Mines elsewhere": calculation.mines_elsewhere,
    "Next is safe, if one was": chance(calculation.safe_after_one_safe),
  });
  const figure = ([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value ?? "n/a"));
  return element("dl", {}, ...entries.map(figure));
}

function refusal(problem) {
  const message = element("p", { class: "message" });
  say(message, { title: titleOf(problem), text: problem.detail, tone: "bad" });
  return message;
}

export function startCalculator() {
  const form = byId("calculator");
  const channel = new Channel("Calculating");
  const showCurl = addCurlLine("The calculator");
  const show = (...nodes) => byId("calculation").replaceChildren(...nodes);

  function calculate() {
    const query = Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ""));
    const call = { path: "/v1/calculator", query };
    showCurl(call);
    if ("adjacent" in query && "unrevealed" in query) {
      channel.send(call, {
        onResult: (calculation) => show(figures(calculation)),
        onRefusal: (problem) => show(refusal(problem)),
        onGiveUp: show,
      });
    } else {
      channel.drop();
      show("Give the adjacent mines and the unrevealed cells.");
    }
  }

  form.addEventListener("input", calculate);
  calculate();
}
