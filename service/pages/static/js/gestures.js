// Turns a mouse or a finger into three gestures on a cell: a press (click or tap), an alternate press
// (right-click or long press) and a sweep (dragging a mouse).

const LONG_PRESS_MS = 350;
const FINGER_SLOP_PIXELS = 10;

export function listenForGestures(node, cellOf, { onPress, onAlternate, onSweep }) {
  let down = null;
  let longPressTimer;
  let longPressed = false;

  const on = (type, listener) =>
    node.addEventListener(type, (event) => {
      const cell = cellOf(event.target);
      if (cell) listener(event, cell);
    });
  const isMouse = (event) => !event || event.pointerType === "mouse";
  const sweep = (event, cell) => isMouse(event) && event.buttons === 1 && !event.ctrlKey && onSweep?.(cell);

  on("pointerdown", (event, cell) => {
    down = event;
    longPressed = false;
    clearTimeout(longPressTimer);
    if (isMouse(event)) return sweep(event, cell);
    if (!event.isPrimary) return;
    longPressTimer = setTimeout(() => {
      longPressed = true;
      onAlternate(cell);
    }, LONG_PRESS_MS);
  });
  // Only a drag that began on the board paints: not one that strays in from selecting text.
  on("pointerover", (event, cell) => down && sweep(event, cell));
  on("pointermove", ({ clientX, clientY }) => {
    if (down && Math.hypot(clientX - down.clientX, clientY - down.clientY) > FINGER_SLOP_PIXELS) {
      clearTimeout(longPressTimer);
    }
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      down = null;
      clearTimeout(longPressTimer);
    });
  }
  on("click", (_, cell) => {
    if (!longPressed) onPress(cell);
    longPressed = false;
  });
  node.addEventListener("contextmenu", (event) => event.preventDefault());
  // Android also sends this for a long press, which the timer has in hand.
  on("contextmenu", (_, cell) => isMouse(down) && !longPressed && onAlternate(cell));
}
