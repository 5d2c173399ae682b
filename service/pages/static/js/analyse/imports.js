// The ways in which a position arrives from outside: a file dropped or pasted anywhere, or pasted text.

export function listenForImports(onSource) {
  const showDropping = (dropping) => document.body.classList.toggle("dropping", dropping);
  const holdsFile = (event) => event.dataTransfer.types.includes("Files");

  addEventListener("dragover", (event) => {
    if (!holdsFile(event)) return;
    event.preventDefault();
    showDropping(true);
  });
  addEventListener("dragleave", () => showDropping(false));
  addEventListener("drop", (event) => {
    showDropping(false);
    if (!holdsFile(event)) return;
    event.preventDefault();
    onSource(event.dataTransfer.files[0]);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const source = clipboardData.files[0] ?? clipboardData.getData("text");
    if (source && !target.matches?.("textarea, input:not([type=radio], [type=checkbox], [type=file])"))
      onSource(source);
  });
}
