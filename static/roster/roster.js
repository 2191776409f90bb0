// Refuses an oversized file or text before it is sent, and clears the preview when either changes.

import "./preview.js";

const sources = document.getElementById("sources");
const preview = document.getElementById("preview");

sources.addEventListener("input", ({ target }) => {
  htmx.trigger(sources, "htmx:abort");
  preview.replaceChildren();
  const { mostBytes, tooLarge } = target.dataset;
  if (!mostBytes) return;
  const { size } = new Blob(target.files ?? [target.value]);
  target.setCustomValidity(size > Number(mostBytes) ? tooLarge : "");
  if (size > Number(mostBytes)) target.reportValidity();
});
