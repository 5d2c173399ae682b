// A classic, blocking script, so that a saved theme applies before the first paint.
{
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

  try {
    root.dataset.theme = localStorage.getItem("theme") ?? "";
  } catch {
    // Storage is blocked: follow the system.
  }

  addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme")?.addEventListener("click", () => {
      const [system, other] = systemIsDark.matches ? ["dark", "light"] : ["light", "dark"];
      root.dataset.theme = (root.dataset.theme || system) === system ? other : "";
      localStorage.setItem("theme", root.dataset.theme);
    });
  });
}
