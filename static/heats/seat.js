// A guest's phone goes to its table by itself. The table's page sends it back when it loses the seat.

let isLeaving = false;

document.addEventListener("frame", ({ detail: { state } }) => {
  if (!state.seat || isLeaving) return;
  isLeaving = true;
  // The page may not load, over poor Wi-Fi. A later frame then tries again.
  setTimeout(() => (isLeaving = false), 10_000);
  location.replace(state.seat);
});

// An entrant's phone fetches the table's files ahead, so that the whole room does not ask for them
// as round 1 starts. One at a time, on the connection that it has.
async function fetchAhead() {
  if (!document.getElementById("entrant").childElementCount) return;
  document.removeEventListener("swapped", fetchAhead);
  const { content } = document.getElementById("table-files");
  for (const file of content.querySelectorAll("[href], [src]")) {
    const address = file.getAttribute("href") ?? file.getAttribute("src");
    await fetch(address).then((reply) => reply.blob(), () => {});
  }
}

document.addEventListener("swapped", fetchAhead);
