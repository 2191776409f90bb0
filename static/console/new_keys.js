// A key ignores presses for a moment after the clock or another console changes what it does,
// since such a press was meant for the key's previous action.

import { DOUBLE_MS, swallow } from "../live/doubles.js";

const KEYS = ".go, button[hx-post*='actions/']";
const LOOK_AGAIN_MS = 50;

const keys = () => [...document.querySelectorAll(KEYS)];
const meaningOf = (key) =>
  key.dataset.open ?? [key.getAttribute("hx-post"), key.value, key.textContent].join();

let since = new Map(keys().map((key) => [meaningOf(key), -Infinity]));
let timer;

function mark() {
  const now = performance.now();
  since = new Map(keys().map(meaningOf).map((meaning) => [meaning, since.get(meaning) ?? now]));
  const areNew = keys().map((key) =>
    key.toggleAttribute("data-new", now - since.get(meaningOf(key)) < DOUBLE_MS),
  );
  clearTimeout(timer);
  if (areNew.includes(true)) timer = setTimeout(mark, LOOK_AGAIN_MS);
}

document.addEventListener("swapped", mark);
document.addEventListener("htmx:afterSwap", mark);

// CSS blocks pointer clicks on a new key, but Enter still fires a click.
addEventListener("click", (event) => event.target.closest("[data-new]") && swallow(event), true);
