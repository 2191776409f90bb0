// Keeps text in the dialogs up to date, without replacing the controls beside it.

const reading = (name) => document.querySelector(`[data-reading="${name}"]`)?.textContent ?? "";

function copy() {
  for (const element of document.querySelectorAll("[data-shows]")) {
    const text = reading(element.dataset.shows);
    if (element.textContent !== text) element.textContent = text;
  }
  // A pairing code is removed once a device has used it.
  for (const element of document.querySelectorAll("[data-until]")) {
    if (Number(reading(element.dataset.until)) > Number(element.dataset.since)) element.remove();
  }
}

document.addEventListener("swapped", ({ target }) => {
  if (["readings", "connected"].includes(target.id)) copy();
});
document.addEventListener("htmx:afterSwap", copy);
copy();
