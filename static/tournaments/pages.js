// The tournament pages: ticking the roster, showing one game's options, refreshing after a tap.

function showOptions(form) {
  const sets = [...form.querySelectorAll("[data-game]")];
  const picked = sets.find((set) => set.dataset.game === form.elements.game.value);
  // A game drawn at random shows every game's options. Options with an error always show.
  for (const set of sets) set.hidden = picked && set !== picked && !set.querySelector(".errorlist");
}

for (const form of document.querySelectorAll("form")) {
  if (!form.elements.game) continue;
  showOptions(form);
  form.addEventListener("change", () => showOptions(form));
}

// A face-off turns some clocks off by default. A length that was typed stays.
document.addEventListener("input", ({ target }) => {
  if (!target.name.endsWith("-face_off")) return;
  for (const clock of target.closest("[data-game]").querySelectorAll("[data-between-tablets]")) {
    const usual = clock.dataset.betweenTablets;
    if (clock.value === (target.checked ? usual : "")) clock.value = target.checked ? "" : usual;
  }
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tick]");
  if (!button) return;
  button.form.querySelectorAll("[name=entrants]").forEach((box, place) => {
    box.checked = place < Number(button.dataset.tick);
  });
  button.form.dispatchEvent(new Event("change"));
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "post") document.body.dispatchEvent(new Event("tapped"));
});
