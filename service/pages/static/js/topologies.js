// The pages draw and play only plain squares. Any other board would look like one, and be wrong.

const TEXT =
  "It has another topology, or its edges wrap, and this page draws only plain squares. " +
  "The API and the noguess command can show it.";

export const OTHER_TOPOLOGY = { title: "That board cannot be shown here.", text: TEXT, tone: "bad" };

/** A reply has these fields only where they are not the default. */
export const hasOtherTopology = (/** @type {any} */ reply) => Boolean(reply?.topology || reply?.wrap);

/** Whether the page's address asks for one, in its query or in its fragment. */
export function linksToOtherTopology() {
  const link = new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);
  return (
    link.getAll("topology").some((name) => name !== "square") ||
    link.getAll("wrap").some((value) => !/^(false|f|no|n|off|0)$/i.test(value))
  );
}
