// Opens and closes the rules, a move's confirmation, and the tracker of a face-off on a phone.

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

// The rules show the match's options, so a new match reloads them if they are open.
document.addEventListener("frame", ({ detail: { state } }) => {
  if (rules.open && state.match !== match) askForRules();
  match = state.match;
});

// Play goes on behind the rules dialog, so the dialog repeats the line that says what to do.
document.addEventListener("swapped", echoCue);

function echoCue() {
  const half = rules.classList.contains("across") ? ".half.blue" : "main";
  const cue = document.querySelector(`${half} .cue .loud`);
  document.getElementById("rules-cue").textContent = cue?.textContent ?? "";
}
