// Numbers and names, as people read them.

const GROUNDS = {
  single: "one clue",
  pair: "pairs of clues",
  enumeration: "several clues",
  mine_count: "the mine count",
};

export const count = (amount, noun) => `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;

export const cellName = ([x, y]) => `(${x},${y})`;

export const groundsOf = (step) => GROUNDS[step.logic];

/** A percentage without its sign. Only a certainty is ever rounded to 0 or 100. */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 0) return "<1";
  if (rounded === 100 && chance < 1) return ">99";
  return String(rounded);
}

export function duration(seconds) {
  const whole = Math.floor(seconds);
  const twoDigits = (part) => String(Math.floor(part) % 60).padStart(2, "0");
  const head = whole < 3600 ? Math.floor(whole / 60) : `${Math.floor(whole / 3600)}:${twoDigits(whole / 60)}`;
  return `${head}:${twoDigits(whole)}`;
}
