// Counts down from the last frame's time left, because a device's own clock may be wrong.

const URGENT_SECONDS = 5;
const EVERY_MS = 100;

const root = document.documentElement;

let state = {};
let arrived = 0;
let ticked = null;

document.addEventListener("frame", ({ detail }) => {
  state = detail.state;
  arrived = performance.now();
  draw();
});
document.addEventListener("swapped", draw);
setInterval(() => root.dataset.link !== "down" && draw(), EVERY_MS);

function draw() {
  const { clock, break_ms: breakMs } = state;
  const spent = performance.now() - arrived;
  const left = clock ? Math.max(0, clock.left_ms - (clock.running ? spent : 0)) : 0;
  const seconds = Math.ceil(left / 1000);
  const mood = moodOf(seconds);

  if (root.dataset.time !== mood) root.dataset.time = mood;
  write("[data-clock]", clock ? String(seconds) : "");
  write("[data-break]", breakMs == null ? "" : minutes(breakMs - spent));
  // Rounded, so that a long clock draws no frames that look the same.
  const share = (clock ? left / clock.length_ms : 0).toFixed(3);
  for (const bar of document.querySelectorAll("[data-clock-bar]")) {
    bar.style.transform = `scaleX(${share})`;
  }

  const tick = mood === "urgent" ? seconds : null;
  if (tick && tick !== ticked) {
    document.dispatchEvent(new CustomEvent("tick", { detail: { seconds } }));
  }
  ticked = tick;
}

function moodOf(seconds) {
  if (!state.clock) return "none";
  if (!state.clock.running) return "frozen";
  if (state.phase === "result") return "result";
  return seconds <= URGENT_SECONDS ? "urgent" : "running";
}

function minutes(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function write(selector, text) {
  for (const element of document.querySelectorAll(selector)) {
    if (element.textContent !== text) element.textContent = text;
  }
}
