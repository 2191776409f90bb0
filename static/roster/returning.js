// Choosing who a guest is ticks their row.

document.getElementById("returning")?.addEventListener("change", ({ target }) => {
  if (target.matches("select")) target.closest("li").querySelector("input").checked = true;
});
