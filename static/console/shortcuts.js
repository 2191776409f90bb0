// A shortcut presses the control that names it in aria-keyshortcuts.

const TURNED_OFF = "showrunner-no-shortcuts";

const inUse = document.getElementById("use-shortcuts");
inUse.checked = !localStorage.getItem(TURNED_OFF);
inUse.addEventListener("change", () => localStorage.setItem(TURNED_OFF, inUse.checked ? "" : "1"));

// With a Korean or Russian layout, the key's physical position is used, not its letter.
function nameOf({ key, code }) {
  if (key === " ") return "Space";
  return /^[!-~]$/.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, "");
}

document.addEventListener("keydown", (event) => {
  const isPlain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
  if (!inUse.checked || !isPlain || document.querySelector("dialog[open]")) return;
  const name = nameOf(event);
  if (name === "Space" && event.target.closest("button:not(#go)")) return;
  const control = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(name)}"]`);
  if (!control) return;
  event.preventDefault();
  if (getComputedStyle(control).pointerEvents !== "none") control.click();
});

// A key that was clicked gives up the focus, or Space would press it again.
document.addEventListener(
  "click",
  ({ target, detail }) => detail && !target.closest("dialog") && target.closest("button")?.blur(),
  true,
);
