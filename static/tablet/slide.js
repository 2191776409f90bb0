// A face-down hand. Holding it shows its cards, and letting go plays the card under the finger.
// A finger that has slid off plays nothing, and a quick tap plays its card unseen.

import { choose, picksOf } from "./hand.js";
import { isFinger, isKey } from "./pointers.js";

const QUICK_TAP_MS = 220;

// Keyed by pointer id, since both players may be holding their hands at once.
const holds = new Map();

document.addEventListener("pointerdown", (event) => {
  const hand = event.target.closest(".hand.slide .pick:enabled")?.form;
  if (!hand || !isFinger(event) || hand.closest("[data-sent]")) return;
  if ([...holds.values()].some((hold) => hold.hand === hand)) return;
  const hold = { hand, under: null, timer: setTimeout(() => show(hold), QUICK_TAP_MS) };
  holds.set(event.pointerId, hold);
  follow(hold, event);
});

document.addEventListener("pointermove", (event) => {
  if (holds.has(event.pointerId)) follow(holds.get(event.pointerId), event);
});

for (const ending of ["pointerup", "pointercancel"]) {
  document.addEventListener(ending, (event) => {
    const hold = holds.get(event.pointerId);
    if (!hold) return;
    holds.delete(event.pointerId);
    clearTimeout(hold.timer);
    hold.hand.classList.remove("held");
    hold.under?.classList.remove("under");
    const pick = pickAt(hold.hand, event);
    if (ending === "pointerup" && pick?.matches(":enabled")) choose(pick);
  });
}

document.addEventListener("click", (event) => {
  const pick = event.target.closest(".hand.slide .pick");
  if (pick && isKey(event) && !pick.closest("[data-sent]")) choose(pick);
});

function show(hold) {
  hold.hand.classList.add("held");
}

function follow(hold, event) {
  const under = pickAt(hold.hand, event);
  if (under === hold.under) return;
  if (hold.under) show(hold);
  hold.under?.classList.remove("under");
  hold.under = under;
  under?.classList.add("under");
  if (under) document.dispatchEvent(new CustomEvent("pass"));
}

// The buttons tile the hand and never move. Only the cards inside them lift.
function pickAt(hand, { clientX: x, clientY: y }) {
  return picksOf(hand).find((pick) => {
    const { left, right, top, bottom } = pick.getBoundingClientRect();
    return left <= x && x < right && top <= y && y < bottom;
  });
}
