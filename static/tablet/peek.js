// A secret shows while a finger holds its [data-peek] button. A key or a screen reader switches it
// on, until it is pressed again or the focus leaves.

import { isFinger, isKey } from "./pointers.js";

const held = new Map();

function show(button, isShown) {
  button.setAttribute("aria-pressed", isShown);
  button.parentElement.classList.toggle("shown", isShown);
}

function hideAll(except) {
  for (const button of document.querySelectorAll("[data-peek][aria-pressed=true]")) {
    if (!button.parentElement.contains(except)) show(button, false);
  }
}

document.addEventListener("pointerdown", (event) => {
  const button = event.target.closest("[data-peek]");
  if (!button || !isFinger(event)) return;
  // The region captures the pointer, since a frame may replace the button before the release.
  button.parentElement.closest("[id]").setPointerCapture(event.pointerId);
  held.set(event.pointerId, button.id);
  show(button, true);
});

for (const ending of ["pointerup", "pointercancel"]) {
  document.addEventListener(ending, ({ pointerId }) => held.delete(pointerId) && hideAll(null));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-peek]");
  if (button && isKey(event)) show(button, button.getAttribute("aria-pressed") !== "true");
});

document.addEventListener("focusin", ({ target }) => held.size || hideAll(target));
document.addEventListener("keydown", ({ key }) => key === "Escape" && hideAll(null));
document.addEventListener("visibilitychange", () => hideAll(null));

// Keeps the secret shown if a frame replaces the button while a finger still holds it.
document.addEventListener("swapped", ({ target }) => {
  for (const button of target.querySelectorAll("[data-peek][id]")) {
    if ([...held.values()].includes(button.id)) show(button, true);
  }
});

// A long press would otherwise open the browser's menu, and cancel the hold.
document.addEventListener("contextmenu", (event) => event.preventDefault());
