// The ways in which a position arrives from outside: a file dropped or pasted anywhere, or pasted text.

const TEXT_FIELDS = "textarea, input:not([type=radio], [type=checkbox], [type=file])";

/** @param {(source: string | Blob) => void} onSource */
export function listenForImports(onSource) {
  /** @param {boolean} dropping */
  const showDropping = (dropping) => document.body.classList.toggle("dropping", dropping);

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    showDropping(true);
  });
  addEventListener("dragleave", () => showDropping(false));
  addEventListener("drop", (event) => {
    showDropping(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    onSource(file);
  });
  document.addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    const text = clipboardData?.getData("text");
    // A field takes its own text, but has no use for a screenshot.
    if (text && target instanceof Element && target.matches(TEXT_FIELDS)) return;
    const source = clipboardData?.files[0] ?? text;
    if (!source) return;
    event.preventDefault();
    onSource(source);
  });
}
