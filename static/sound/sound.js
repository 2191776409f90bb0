// Decides whether this screen is heard. The cues are fetched only by one that may be.

import { condition, randomId, screenId } from "../live/identity.js";

const { role } = document.documentElement.dataset;
const isSeat = role === "red" || role === "blue";
const isPhoneInTheRoom = role === "house" && matchMedia("(pointer: coarse)").matches;

let settings = JSON.parse(document.getElementById("state").textContent).sound;
let speaker = null;
let loading = null;

const isChosen = () => [screenId, role].includes(settings.screen);

if (!isPhoneInTheRoom) {
  document.addEventListener("frame", ({ detail: { state, fresh } }) => {
    const isTest = !fresh && state.sound.tests > settings.tests;
    settings = state.sound;
    // The host may choose any other screen at any moment, and wants to know if it is ready.
    if (!isSeat || isChosen()) load();
    speaker?.setVolume(settings);
    if (isTest) forTheRoom("test");
  });
  document.addEventListener("moment", ({ detail }) => forTheRoom(detail.name, detail));
  document.addEventListener("tick", ({ detail }) => forTheRoom("tick", detail));
  document.addEventListener("pass", () => {
    // On a hand that lies in order, an opponent could count the ticks up to the card.
    if (document.querySelector(".hand:not(.secret)")) return;
    load();
    speaker?.play("pass");
  });
}

function forTheRoom(name, detail) {
  if (isChosen() && speaker?.isInFront()) speaker.play(name, detail);
}

function load() {
  if (!window.AudioContext) return;
  // Handed over, since the overlay's script has identity.js inside it, where no import can reach.
  const identity = { screenId, tab: randomId() };
  const report = (state) => (condition.sound = state);
  loading ??= import("./speaker.js").then(
    ({ Speaker }) => (speaker = new Speaker(identity, settings, report)),
    () => (loading = null),
  );
}
