// Instant feedback: a tap's group of controls is marked as sent until a frame or a refusal comes.

const root = document.documentElement;

let turn;
let dealt;

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, xhr } = event.detail;
  const group = elt.closest(".taps");
  if (!group) return;
  if ("sent" in group.dataset) return event.preventDefault();
  group.dataset.sent = "";
  elt.classList.add("sent");
  xhr.addEventListener("loadend", () => {
    if (xhr.status !== 204 && elt.isConnected) reopen(group);
  });
});

document.addEventListener("swapped", ({ target }) => reopen(target));

document.addEventListener("link", ({ detail: link }) => {
  for (const moves of document.querySelectorAll(".moves")) moves.disabled = link !== "up";
});

// Disables a new turn's moves briefly, so that a late tap on Next does not make a move.
document.addEventListener("frame", ({ detail: { state } }) => {
  if (turn !== undefined && state.turn !== turn) {
    const beat = parseFloat(getComputedStyle(root).getPropertyValue("--beat"));
    root.classList.add("dealing");
    clearTimeout(dealt);
    dealt = setTimeout(() => root.classList.remove("dealing"), 1.5 * beat);
  }
  turn = state.turn;
});

function reopen(group) {
  delete group.dataset.sent;
  for (const each of group.querySelectorAll(".sent, .hand:not(.lock) .chosen")) {
    each.classList.remove("sent", "chosen");
  }
}
