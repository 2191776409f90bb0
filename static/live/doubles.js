// The second half of a double click, a double tap or a doubled key does nothing. By then the first
// may have put another control in its place: Resume for Pause, or a dialog's Yes for its key.

export const DOUBLE_MS = 500;

const CONTROL = "button, a[href]";
// These mean the same however often they are pressed, and are meant to be pressed quickly.
const REPEATS = "[data-repeats], [data-peek], .lock .pick, .steps button";

const root = document.documentElement;
// The shield's place is a rule of its own, since a variable on <html> would restyle the whole page.
const spot = document.head.appendChild(document.createElement("style"));

let lowering;
let keyDown = null;
let pressed = null;

export function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener(
  "click",
  (event) => {
    const control = event.target.closest(CONTROL);
    if (!control || control.matches(REPEATS)) return;
    // event.detail counts clicks at the user's own double-click speed, even across a page load.
    if (event.detail > 1) swallow(event);
    else if (event.detail === 1) shield(event);
    else pressed = { key: keyDown, until: event.timeStamp + DOUBLE_MS };
  },
  true,
);

// Safari's event.detail is 1 for every tap, so CSS covers the pressed spot with an invisible box.
function shield({ clientX, clientY }) {
  spot.textContent = `body::after, dialog::after { left: ${clientX}px; top: ${clientY}px; }`;
  root.dataset.pressed = "";
  clearTimeout(lowering);
  lowering = setTimeout(() => delete root.dataset.pressed, DOUBLE_MS);
}

// A press on the shield must not take the focus from a dialog's first field.
addEventListener("mousedown", (event) => {
  if ("pressed" in root.dataset && event.target.matches("body, dialog")) event.preventDefault();
});

addEventListener("pointerdown", () => (keyDown = pressed = null), true);

addEventListener(
  "keydown",
  (event) => {
    const isSameKey = pressed !== null && event.code === pressed.key;
    const isDouble = isSameKey && event.timeStamp < pressed.until && !event.target.matches(REPEATS);
    if (isDouble || (isSameKey && event.repeat)) return swallow(event);
    pressed = null;
    keyDown = event.code;
  },
  true,
);
