// Standing in: the moves follow the match, and a card shows only while its button is held.

import { refresh } from "./dialogs.js";

const dialog = document.getElementById("stand-in");
let decision;
let held = null;

document.addEventListener("frame", ({ detail: { state } }) => {
  const now = `${state.prompt} ${state.paused}`;
  if (dialog.open && now !== decision) refresh(dialog);
  decision = now;
});

function hold({ target }) {
  if (held) return;
  held = target.closest("[data-peek]");
  held?.dispatchEvent(new Event("hold"));
}

function release() {
  held = null;
  for (const place of dialog.querySelectorAll(".peeked")) place.replaceChildren();
}

dialog.addEventListener("pointerdown", (event) => event.button === 0 && hold(event));
dialog.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && hold(event));
dialog.addEventListener("contextmenu", (event) => held && event.preventDefault());
for (const end of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(end, release);

// An answer that comes after the finger has lifted is never shown.
dialog.addEventListener("htmx:beforeSwap", (event) => {
  const { elt } = event.detail.requestConfig;
  if (elt.matches("[data-peek]") && elt !== held) event.preventDefault();
});
