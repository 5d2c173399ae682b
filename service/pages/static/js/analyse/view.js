// What the Analyse page shows for a position and the solver's answer: the looks, and the message.

import { titleOf } from "../channel.js";
import { Looks, MARKS } from "../looks.js";
import { count, groundsOf } from "../wording.js";

export function positionLooks({ position, solution, problem, step }) {
  const looks = new Looks(position.rows);
  looks.mark(problem?.cells ?? [], MARKS.conflict);
  if (!solution) return looks;
  if (step !== null) {
    for (const known of solution.steps.slice(0, step + 1)) looks.addVerdicts(known);
    looks.addEmphasis(solution.steps[step]);
    return looks;
  }
  looks.addOdds(solution);
  looks.addVerdicts(solution);
  looks.mark((solution.forced_guesses ?? []).flat(), MARKS.forced);
  if (solution.best_move) looks.mark([solution.best_move.cell], MARKS.best);
  return looks;
}

export function positionMessage({ solution, problem, step, waiting }) {
  if (problem) return { title: titleOf(problem), text: problem.detail, tone: "bad" };
  if (!solution && waiting) return { title: "Analysing…", text: "", tone: "busy" };
  if (!solution) return { title: "Not analysed.", text: "Change the position to try again." };
  if (step === null) return summary(solution);
  const { steps } = solution;
  return {
    title: `Step ${step + 1} of ${steps.length}, from ${groundsOf(steps[step])}.`,
    text: steps[step].text,
    tone: "hint",
  };
}

function summary({ safe_cells, mine_cells, wrong_flags, best_move, probabilities }) {
  const found = [
    count(safe_cells.length, "safe cell"),
    mine_cells.length && count(mine_cells.length, "certain mine"),
    wrong_flags.length && count(wrong_flags.length, "wrong flag"),
  ];
  const advice = [best_move?.text, !probabilities && "Give the total of mines to see the odds."];
  return {
    title: `${found.filter(Boolean).join(", ")}.`,
    text: advice.filter(Boolean).join(" "),
    tone: safe_cells.length ? "good" : "",
  };
}
