// Shrinks the text of each .fit box until it fits. Only then are words broken, and only then cut.

const STEP = 0.92;

export function fit(within = document) {
  for (const box of within.querySelectorAll(".fit")) {
    const text = box.firstElementChild;
    box.removeAttribute("style");
    // Most text fits as it is, and each change of style costs a layout.
    if (fits(box, text) || shrinks(box, text)) continue;
    box.style.overflowWrap = "anywhere";
    if (shrinks(box, text)) continue;
    const lines = (box.clientHeight + 1) / parseFloat(getComputedStyle(text).lineHeight);
    box.style.setProperty("--lines", Math.max(1, Math.floor(lines)));
  }
}

function fits(box, text) {
  return text.offsetHeight <= box.clientHeight + 1 && text.scrollWidth <= text.clientWidth;
}

function shrinks(box, text) {
  for (let scale = 1, last; ; scale *= STEP) {
    box.style.setProperty("--fit", scale);
    if (fits(box, text)) return true;
    const size = getComputedStyle(text).fontSize;
    if (size === last) return false;
    last = size;
  }
}

fit();
// Safari never fires loadingdone. If a font fails to come, the text stays fitted to its fallback.
for (const font of document.fonts) font.load().then(() => fit(), () => {});
addEventListener("resize", () => fit());
