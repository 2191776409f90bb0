// The host's page of the tables is fetched again after each press, and stands still behind a question.

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "post") document.body.dispatchEvent(new Event("tapped"));
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // A key that is replaced between a finger's down and up would lose the press.
  if (document.querySelector("dialog[open], #board :active")) detail.shouldSwap = false;
});
