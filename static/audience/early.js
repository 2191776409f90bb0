// A phone that wakes or reloads in mid-reveal plays no scene. <html data-early> hides the result
// until the projector has had time to tell it.

const root = document.documentElement;
let timer;

document.addEventListener("frame", ({ detail: { state, fresh } }) => {
  if (!fresh && state.early_ms) return;
  clearTimeout(timer);
  root.toggleAttribute("data-early", state.early_ms > 0);
  timer = setTimeout(() => root.removeAttribute("data-early"), state.early_ms);
});
