// Copies text for a button, and says so on the button.

const CONFIRMATION_MS = 1500;

/**
 * @param {HTMLElement} button
 * @param {() => string} getText
 */
export function copyOnClick(button, getText) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(getText());
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
    } catch {
      // A page served over plain HTTP has no clipboard.
      prompt("Copy this:", getText());
    }
  });
}
