// Keeps this screen's socket open. Load this after the scripts that listen.
// A WebSocket is on trial until it has said something. While one will not, a polled socket stands
// in, and further trials go on beside it.

import { PolledSocket, remember, wasNeeded } from "./fallback.js";
import { announce, loaded, setLink } from "./frames.js";
import { browserId, condition, isViewer } from "./identity.js";

// Close codes from this one up are the server's own, so the WebSocket did get through.
const AGAIN = 4000;
const REFUSED = 4401;
const FULL = 4429;
const SILENT_BEATS = 3.5;
const HEAD_START_MS = 2000;
const BETWEEN_TRIALS_MS = { least: 5000, most: 30_000 };
// After repeated failures, a browser holds each new WebSocket back for up to 5 s.
const UNHURRIED_TRIAL_MS = 10_000;

const root = document.documentElement;

let socket = null;
let heardAt = 0;
let heardOn = 0;
// A default, until the first heartbeat gives the interval.
let beatMs = isViewer ? 15_000 : 1000;
let pingAt = 0;

let trial = null;
let triedAt = 0;
let betweenTrialsMs = BETWEEN_TRIALS_MS.least;
let isBlocked = wasNeeded();

announce({}, loaded, true);
connect();
setInterval(watch, 100);
for (const wakening of ["online", "pageshow", "visibilitychange"]) {
  addEventListener(wakening, () => {
    // A phone's performance.now() can stand still while it sleeps, unlike its time of day.
    if (socket && Date.now() - heardOn > SILENT_BEATS * beatMs) lose();
    if (!trial) pingAt = 0;
    watch();
  });
}

// Called when a request has just been answered, so a trial that is failing is not the server's fault.
function connect() {
  const isHanging = trial && performance.now() - triedAt >= HEAD_START_MS;
  if (isBlocked || isHanging) use(new PolledSocket(address(location.protocol)));
  if (!trial) startTrial();
}

function address(protocol) {
  const url = new URL("socket", location.href);
  url.protocol = protocol;
  url.search = new URLSearchParams({
    browser: browserId,
    layout: root.dataset.layout ?? "",
    viewer: Number(isViewer),
  });
  return url;
}

function startTrial() {
  triedAt = performance.now();
  pingAt = triedAt + HEAD_START_MS + pause();
  try {
    trial = new WebSocket(address(location.protocol.replace("http", "ws")));
  } catch {
    return failTrial();
  }
  trial.onclose = ({ code }) => failTrial(code);
  trial.onmessage = (event) => {
    use(trial);
    trial = null;
    isBlocked = false;
    remember(false);
    betweenTrialsMs = BETWEEN_TRIALS_MS.least;
    socket.onmessage(event);
  };
}

function failTrial(code = 0) {
  drop(trial);
  trial = null;
  isBlocked = code < AGAIN;
  if (!socket) lose(code);
}

function use(next) {
  drop(socket);
  socket = next;
  hear();
  socket.onclose = ({ code }) => lose(code);
  socket.onmessage = ({ data }) => {
    hear();
    const message = JSON.parse(data);
    if (message.beat) {
      beatMs = message.every_ms;
      socket.send(JSON.stringify({ beat: message.beat, ...condition }));
    } else {
      // Going back to the WebSocket misses nothing, so it does not cut a scene short.
      const fresh = root.dataset.link !== "up";
      if (fresh) remember(socket instanceof PolledSocket);
      setLink("up");
      announce(message.regions, message.state, fresh);
    }
  };
}

function hear() {
  heardAt = performance.now();
  heardOn = Date.now();
}

// Lost Wi-Fi causes no close event, so a silent socket is treated as closed.
function watch() {
  const now = performance.now();
  const patience = SILENT_BEATS * beatMs;
  if (socket && now - heardAt > patience) lose();
  if (trial && now - triedAt > Math.max(patience, socket ? UNHURRIED_TRIAL_MS : 0)) failTrial();
  if (!socket && root.dataset.link !== "refused" && now >= pingAt) {
    pingAt = now + pause();
    ping();
  } else if (socket instanceof PolledSocket && !trial && now - triedAt > betweenTrialsMs) {
    betweenTrialsMs = Math.min(2 * betweenTrialsMs, BETWEEN_TRIALS_MS.most);
    startTrial();
  }
}

function lose(code) {
  drop(socket);
  socket = null;
  pingAt = performance.now() + (code === FULL ? 10_000 : isViewer ? pause() : 100);
  if (code === REFUSED || code === FULL) {
    drop(trial);
    trial = null;
  }
  setLink(code === REFUSED ? "refused" : "down");
}

function drop(unwanted) {
  if (!unwanted) return;
  unwanted.onclose = unwanted.onmessage = null;
  unwanted.close();
}

// Browsers open one socket at a time, and slow down after failures. Plain requests can overlap,
// so /ping is used to find out when the server is back.
async function ping() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), 3000);
  const answer = await fetch("/ping", { cache: "no-store", signal: giveUp.signal }).catch(() => {});
  if (answer?.ok && !socket && root.dataset.link !== "refused") connect();
}

// Viewers wait longer, and at random, so that the stage's own screens reconnect first.
function pause() {
  return isViewer ? 1000 + 2000 * Math.random() : 500;
}
