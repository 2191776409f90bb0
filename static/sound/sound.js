// Decides whether this screen plays sound. Only a screen that might play fetches the cues.

import { condition, isViewer, randomId, screenId } from "../live/identity.js";

const { role } = document.documentElement.dataset;
const isSeat = role === "red" || role === "blue";

let settings = JSON.parse(document.getElementById("state").textContent).sound;
let speaker = null;
let loading = null;

const isChosen = () => [screenId, role].includes(settings.screen);

if (!isViewer) {
  document.addEventListener("frame", ({ detail: { state, fresh } }) => {
    const isTest = !fresh && state.sound.tests > settings.tests;
    settings = state.sound;
    // Screens other than tablets load early, so that the console can show whether they are ready.
    if (!isSeat || isChosen()) load();
    speaker?.setVolume(settings);
    if (isTest) forTheRoom("test");
  });
  document.addEventListener("moment", ({ detail }) => forTheRoom(detail.name, detail));
  document.addEventListener("tick", ({ detail }) => forTheRoom("tick", detail));
  document.addEventListener("pass", () => {
    // If the hand is in order, an opponent could count the ticks and work out the card.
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
  // Passed in: a bundle holds identity.js, so speaker.js would import a second copy.
  const identity = { screenId, tab: randomId() };
  const report = (state) => (condition.sound = state);
  loading ??= import("./speaker.js").then(
    ({ Speaker }) => (speaker = new Speaker(identity, settings, report)),
    () => (loading = null),
  );
}
