// The console's dialogs. Frames never redraw a dialog, so what the host is typing stays.

const ADDRESS_EVERY_MS = 5000;

const volume = document.getElementById("volume");
let state = {};

export function refresh(dialog) {
  dialog.querySelector("[data-fetched]")?.dispatchEvent(new Event("refresh"));
}

document.addEventListener("frame", ({ detail }) => {
  if (detail.state.sound.volume !== state.sound?.volume) volume.value = detail.state.sound.volume;
  if (detail.state.phase === "finished" && state.match) {
    for (const note of document.querySelectorAll("[data-for-this-match]")) note.remove();
  }
  // A forfeit that was being typed for one match must not be sent for the next.
  if (detail.state.match !== state.match) document.querySelector(".correction[open]")?.close();
  state = detail.state;
});

document.addEventListener("opened", ({ target: dialog }) => {
  // A correction is for the decision that the host was looking at, however long the typing takes.
  const prompt = dialog.querySelector("[name=prompt]");
  if (prompt) prompt.value = state.prompt;
  const target = document.getElementById(`${dialog.id}-target`);
  dialog.querySelector("[data-target]")?.replaceChildren(target.content.cloneNode(true));
  refresh(dialog);
});

for (const body of document.querySelectorAll("[data-fetched]")) {
  const dialog = body.closest("dialog");
  dialog.addEventListener("close", () => dialog.open || body.replaceChildren());
  body.addEventListener("htmx:beforeSwap", (event) => dialog.open || event.preventDefault());
}

document.addEventListener("htmx:afterRequest", ({ detail: { elt, successful } }) => {
  const dialog = elt.closest("dialog");
  if (!successful || !dialog) return;
  if (elt.matches("[data-refreshes]")) refresh(dialog);
  if (elt.matches("[data-closes]")) dialog.close();
});

// Polled, since listing the laptop's network interfaces is too slow to do for every frame.
async function checkAddress() {
  if (document.documentElement.dataset.link !== "up") return;
  const answer = await fetch("address").catch(() => null);
  const warning = document.getElementById("address");
  const html = answer?.ok ? await answer.text() : warning.innerHTML;
  if (html !== warning.innerHTML) warning.innerHTML = html;
}

document.addEventListener("link", checkAddress);
document.getElementById("pairing").addEventListener("close", checkAddress);
setInterval(checkAddress, ADDRESS_EVERY_MS);
