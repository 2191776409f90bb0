// A tap shows at once, and is sent until the server has answered. It names its question, so it
// cannot land in a later one. <html data-answer> is sending, stored, refused or empty.

import { randomId } from "../live/identity.js";

const GIVE_UP_MS = 4000;
const RETRY_MS = 700;

const root = document.documentElement;
let known = null;
/** The latest tap, until a frame agrees with it or its question has gone. */
let tap = null;
let refusedOn = null;
let isSending = false;

const openKeys = () => document.querySelector(".answers .key:enabled")?.parentElement;

document.addEventListener("click", ({ target }) => {
  const key = target.closest(".answers .key:enabled");
  if (!key) return;
  tap = { question: key.parentElement.dataset.question, answer: key.value, id: randomId() };
  refusedOn = null;
  draw();
  send();
});

document.addEventListener("frame", ({ detail: { state } }) => {
  known = state.answer;
  draw();
});

// A guest who is removed, or whose evening is over, is told so by the page itself.
document.addEventListener("link", ({ detail }) => detail === "refused" && location.reload());

// One at a time, each under its own id, so that a slow earlier tap cannot replace a later one.
async function send() {
  if (isSending) return;
  isSending = true;
  for (let sent; tap && tap !== sent; draw()) {
    sent = tap;
    const refusal = await deliver(sent);
    sent.isStored = !refusal;
    if (refusal && tap === sent) refuse(refusal);
  }
  isSending = false;
}

async function deliver({ question, answer, id }) {
  for (;;) {
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), GIVE_UP_MS);
    try {
      const reply = await fetch("actions/predict", {
        method: "POST",
        headers: { "X-CSRFToken": document.body.dataset.csrf },
        body: new URLSearchParams({ question, answer, id }),
        signal: giveUp.signal,
      });
      if (reply.ok) return null;
      if (reply.status < 500) return (await reply.json()).error.message;
    } catch {
      // The network, and not the server, so it is sent again.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (1 + Math.random())));
  }
}

function refuse(message) {
  document.getElementById("refusal").textContent = message;
  refusedOn = tap.question;
  tap = null;
}

function draw() {
  const open = openKeys()?.dataset.question;
  if (tap?.isStored && (tap.question !== open || tap.answer === known)) tap = null;
  const isMine = tap !== null && tap.question === open;
  const answer = isMine ? tap.answer : known;
  for (const key of document.querySelectorAll(".answers .key")) {
    key.setAttribute("aria-pressed", key.value === answer);
  }
  const shown = document.querySelector(".answers")?.dataset.question;
  if (refusedOn && refusedOn === shown) root.dataset.answer = "refused";
  else if (isMine && !tap.isStored) root.dataset.answer = "sending";
  else root.dataset.answer = open && answer ? "stored" : "";
}
