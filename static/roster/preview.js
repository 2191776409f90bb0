// Sends each choice that the host makes in the preview, and keeps their place when it is redrawn.

// The choices that are guessed afresh when this one changes.
const DEPENDENTS = {
  sheet: ["header", "name", "on_air", "seed", "order"],
  header: ["name", "on_air", "seed", "order"],
  seed: ["order"],
};

const preview = document.getElementById("preview");
const byId = (id) => document.getElementById(id);
const boxes = () => [...preview.querySelectorAll("#sheet input")];
const redraw = () => byId("choosing").dispatchEvent(new Event("change"));
let lastTicked = null;
let place = null;

function markGuessed(name, isGuessed) {
  for (const each of preview.querySelectorAll(`select[name="${name}"]`)) {
    each.toggleAttribute("data-guessed", isGuessed);
  }
}

function tick(run, isTicked) {
  const { ticks } = preview.firstElementChild.elements;
  const places = new Set(run.map((box) => box.value));
  const kept = (ticks.value.match(/.\d+/g) ?? []).filter((each) => !places.has(each.slice(1)));
  ticks.value = [...kept, ...[...places].map((each) => (isTicked ? "+" : "-") + each)].join("");
  for (const box of run) box.checked = isTicked;
}

preview.addEventListener("click", ({ target, shiftKey }) => {
  if (target.matches("#sheet input")) {
    const all = boxes();
    const [from, to] = [all.indexOf(shiftKey ? byId(lastTicked) : target), all.indexOf(target)];
    tick(from < 0 ? [target] : all.slice(Math.min(from, to), Math.max(from, to) + 1), target.checked);
    lastTicked = target.id;
  }
  if (target.id === "untick") tick(boxes(), false);
  if (target.matches("#untick, #again")) redraw();
});

// In the capture phase, to be done before htmx reads the form.
preview.addEventListener(
  "change",
  ({ target }) => {
    if (target.matches("select")) markGuessed(target.name, false);
    for (const name of DEPENDENTS[target.name] ?? []) markGuessed(name, true);
    if (target.name === "sheet") target.form.elements.ticks.value = "";
    // The form holds the contestants of the last drawing, which this choice has made stale.
    byId("import")?.setAttribute("disabled", "");
  },
  true,
);

preview.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  for (const { name } of preview.querySelectorAll("[data-guessed]")) formData.delete(name);
});

preview.addEventListener("refused", ({ target }) => {
  if (target.id === "choosing") byId("again").hidden = false;
});

preview.addEventListener("htmx:beforeSwap", ({ detail: { requestConfig } }) => {
  const sheet = byId("sheet");
  place = requestConfig.elt.id === "choosing" && {
    scroll: [sheet?.scrollLeft, sheet?.scrollTop],
    top: sheet?.contains(document.activeElement) ? sheet.getBoundingClientRect().top : null,
  };
});

preview.addEventListener("htmx:afterSwap", () => {
  if (!place) {
    lastTicked = null;
    preview.firstElementChild?.focus();
    return;
  }
  const sheet = byId("sheet");
  sheet?.scrollTo(...place.scroll);
  // A tick changes the notes above the sheet, which would move the next box from under the finger.
  if (sheet && place.top !== null) scrollBy(0, sheet.getBoundingClientRect().top - place.top);
});
