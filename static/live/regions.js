// Applies frames. A region marked data-spoiler keeps its old content until the scene has played
// the verdict, and any later moments that the attribute names.

import { fit } from "./fit.js";
import { awaits, direct } from "./scene.js";

const FOCUSABLE = "a[href], button:enabled, input:enabled, select:enabled, summary, [tabindex]";

const waiting = new Map();

document.addEventListener("frame", ({ detail: { regions, state, fresh } }) => {
  const { scene, ...others } = regions;
  if (scene !== undefined) document.getElementById("scene").innerHTML = scene;
  direct(state, fresh);
  for (const [id, html] of Object.entries(others)) waiting.set(id, html);
  release(fresh);
});

document.addEventListener("moment", () => release(false));

function release(fresh) {
  const swapped = [];
  for (const [id, html] of waiting) {
    const region = document.getElementById(id);
    if (isHeld(region)) {
      makeWay(region, html);
      continue;
    }
    waiting.delete(id);
    swap(region, html, fresh);
    swapped.push(region);
  }
  for (const region of swapped) {
    region.dispatchEvent(new CustomEvent("swapped", { bubbles: true, detail: { fresh } }));
  }
  // Last, since it lays the page out, and a listener's change after that would do it all again.
  for (const region of swapped) fit(region);
}

function isHeld({ dataset: { spoiler } }) {
  return spoiler !== undefined && ["verdict", ...spoiler.split(" ")].some(awaits);
}

// A slate that is on its way out goes at once, or it would hide the scene that its successor awaits.
function makeWay(region, html) {
  const key = region.firstElementChild?.dataset.key;
  if ("makesWay" in region.dataset && !html.includes(`data-key="${key}"`)) region.replaceChildren();
}

function swap(region, html, fresh) {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const key = region.firstElementChild?.dataset.key;
  region.innerHTML = html;
  // Content with an unchanged data-key does not repeat its entrance animation.
  const isSame = key !== undefined && key === region.firstElementChild?.dataset.key;
  region.toggleAttribute("data-changed", !fresh && !isSame);
  window.htmx?.process(region);
  if (focused) refocus(region, focused);
}

// Focus never moves to a different control, where a second Enter would make a move unseen.
function refocus(region, was) {
  const identity = (control) =>
    control.id || [control.tagName, control.name, control.value, control.textContent].join();
  const twin = [...region.querySelectorAll(FOCUSABLE)].find((c) => identity(c) === identity(was));
  if (!twin) region.tabIndex = -1;
  (twin ?? region).focus({ preventScroll: true });
}
