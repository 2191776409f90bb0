// Shows why a tap was refused, and reloads the page when the device loses its seat.

const SHOWN_MS = 6000;

const refusal = document.getElementById("refusal");

let wasAnyones = false;
let timer;

document.addEventListener("htmx:beforeSend", ({ target }) => {
  refusal.hidden = true;
  wasAnyones = "anyones" in target.dataset;
});

document.addEventListener("refused", ({ detail: { code, message } }) => {
  // Somebody else tapped Next first, which is not worth an error.
  if (code === "stale" && wasAnyones) return;
  refusal.textContent = message;
  refusal.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (refusal.hidden = true), SHOWN_MS);
});

// Removes the cards before reloading, since the signed-out page may be slow to load.
document.addEventListener("link", ({ detail: link }) => {
  if (link !== "refused") return;
  for (const region of document.querySelectorAll("main [id]")) region.replaceChildren();
  location.reload();
});
