// The rules, a move that asks first, and a small face-off's tracker: all without leaving the seat.

const rules = document.getElementById("rules");
const askForRules = () => document.getElementById("rules-text").dispatchEvent(new Event("wanted"));

let match;

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.dataset.opens) {
    rules.classList.toggle("across", button.closest(".half.blue") !== null);
    echoCue();
    if (button.dataset.opens === "rules") askForRules();
    document.getElementById(button.dataset.opens).showModal();
  } else if ("closes" in button.dataset) {
    button.closest("dialog").close();
  } else if (button.hasAttribute("aria-expanded")) {
    const tracker = document.getElementById(button.getAttribute("aria-controls"));
    button.setAttribute("aria-expanded", tracker.classList.toggle("open"));
  }
});

// An open dialog would hide whatever the tablet has to say about the tap or the connection.
document.addEventListener("submit", ({ target }) => target.querySelector("dialog")?.close());
document.addEventListener("link", ({ detail: link }) => {
  if (link !== "up") document.querySelector("dialog[open]")?.close();
});

// The rules are those of the match, and the next may be set up while they are open.
document.addEventListener("frame", ({ detail: { state } }) => {
  if (rules.open && state.match !== match) askForRules();
  match = state.match;
});

// Play goes on behind the rules, so they say what is awaited.
document.addEventListener("swapped", echoCue);

function echoCue() {
  const half = rules.classList.contains("across") ? ".half.blue" : "main";
  const cue = document.querySelector(`${half} .cue .loud`);
  document.getElementById("rules-cue").textContent = cue?.textContent ?? "";
}
