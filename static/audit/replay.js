// The arrow keys step through the replay, and the address follows.

import { fit } from "../live/fit.js";

document.addEventListener("htmx:afterSwap", () => {
  fit();
  history.replaceState(null, "", document.getElementById("replay").dataset.address);
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select")) return;
  document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`)?.click();
});
