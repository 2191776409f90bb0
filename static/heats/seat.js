// A guest's phone goes to its table by itself. The table's page sends it back when it loses the seat.

let isLeaving = false;

document.addEventListener("frame", ({ detail: { state } }) => {
  if (!state.seat || isLeaving) return;
  isLeaving = true;
  // The page may not load, over poor Wi-Fi. A later frame then tries again.
  setTimeout(() => (isLeaving = false), 10_000);
  location.replace(state.seat);
});
