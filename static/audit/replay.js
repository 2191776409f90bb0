// The arrow keys step through the replay, and the address follows.

import { fit } from "../live/fit.js";

document.addEventListener("htmx:afterSwap", () => {
  const replay = document.getElementById("replay");
  // A host who was signed out got the sign-in page instead.
  if (!replay) return location.reload();
  fit();
  history.replaceState(null, "", replay.dataset.address);
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select")) return;
  document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`)?.click();
});
