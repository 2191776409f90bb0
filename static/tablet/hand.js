// Choosing a card from a hand, the order of a secret hand, and the hint.

const HINT_MS = 2000;
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

// These outlive a pause or a cover, which replace the hand.
const places = new Map();
let chosen = null;
let hint = null;

export const picksOf = (hand) => [...hand.querySelectorAll(".pick")];
const promptOf = (hand) => hand.closest("[data-prompt]").dataset.prompt;

/** Play this card, or in a hand with a lock, get it ready to be locked in. */
export function choose(pick) {
  const hand = pick.form;
  hand.elements.card.value = pick.value;
  for (const each of picksOf(hand)) each.classList.toggle("chosen", each === pick);
  if (!hand.matches(".lock")) return hand.requestSubmit();

  chosen = { prompt: promptOf(hand), card: pick.value };
  for (const each of picksOf(hand)) each.setAttribute("aria-pressed", each === pick);
  hand.querySelector(".commit").disabled = false;
  hand.querySelector(".commit span")?.replaceChildren(pick.value);
}

document.addEventListener("click", ({ target }) => {
  const pick = target.closest(".hand:not(.slide) .pick");
  if (pick && !pick.closest("[data-sent]")) choose(pick);
});

document.addEventListener("keydown", (event) => {
  const hand = event.target.closest(".pick")?.form;
  if (!hand || !ARROWS[event.key]) return;
  const picks = picksOf(hand);
  picks.at((picks.indexOf(event.target) + ARROWS[event.key]) % picks.length).focus();
  event.preventDefault();
});

document.addEventListener("swapped", ({ target }) => arrange(target));
arrange(document);

function arrange(within) {
  for (const hand of within.querySelectorAll(".hand")) {
    if (hand.matches(".secret")) shuffle(hand);
    const prompt = promptOf(hand);
    const kept = hand.querySelector(`.pick[aria-pressed][value="${chosen?.card}"]`);
    if (kept && prompt === chosen.prompt) choose(kept);

    const hinted = hand.querySelector(".hinted");
    if (hinted) ring(hinted, prompt);
  }
}

// Shuffled in the browser, so that no frame holds the order and nobody else can work it out.
function shuffle(hand) {
  const placeOf = (pick) => {
    const key = `${hand.dataset.turn} ${pick.value}`;
    if (!places.has(key)) places.set(key, crypto.getRandomValues(new Uint32Array(1))[0]);
    return places.get(key);
  };
  const focused = hand.contains(document.activeElement) ? document.activeElement : null;
  const end = picksOf(hand).at(-1)?.nextSibling ?? null;
  for (const pick of picksOf(hand).sort((a, b) => placeOf(a) - placeOf(b))) {
    hand.insertBefore(pick, end);
  }
  focused?.focus();
}

// Timed from when this page first gets the hint, so a reload or a reconnection does not lose it.
function ring(pick, prompt) {
  if (hint?.prompt !== prompt) hint = { prompt, until: performance.now() + HINT_MS };
  const left = hint.until - performance.now();
  if (left <= 0) return;
  pick.classList.add("ringed");
  setTimeout(() => pick.classList.remove("ringed"), left);
}
