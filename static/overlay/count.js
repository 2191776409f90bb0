// At the moment that data-count names, figures count up together, so the lower one stops first.

const still = matchMedia("(prefers-reduced-motion: reduce)");
const SHARE_OF_MOMENT = 0.8;

document.addEventListener("moment", ({ detail: { name, ms } }) => {
  const figures = [...document.querySelectorAll(`[data-count="${name}"]`)];
  if (!figures.length || !ms || still.matches) return;
  const totals = figures.map((figure) => Number(figure.textContent));
  const highest = Math.max(...totals);
  const began = performance.now();

  (function step() {
    const reached = Math.ceil((highest * (performance.now() - began)) / (ms * SHARE_OF_MOMENT));
    figures.forEach((figure, n) => {
      const text = String(Math.min(totals[n], reached));
      if (figure.textContent !== text) figure.textContent = text;
    });
    if (reached < highest) requestAnimationFrame(step);
  })();
});
