// Keeps this screen's socket open. Load this after the scripts that listen.

import { announce, loaded, setLink } from "./frames.js";
import { browserId, condition, isViewer } from "./identity.js";

const REFUSED = 4401;
const FULL = 4429;
const SILENT_BEATS = 3.5;

const root = document.documentElement;

let socket = null;
let heardAt = 0;
let heardOn = 0;
// A default, until the first heartbeat gives the interval.
let beatMs = isViewer ? 15_000 : 1000;
let pingAt = 0;

announce({}, loaded, true);
connect();
setInterval(watch, 100);
for (const wakening of ["online", "pageshow", "visibilitychange"]) {
  addEventListener(wakening, () => {
    // A phone's performance.now() can stand still while it sleeps, unlike its time of day.
    if (socket && Date.now() - heardOn > SILENT_BEATS * beatMs) lose();
    pingAt = 0;
    watch();
  });
}

function connect() {
  const address = new URL("socket", location.href);
  address.protocol = location.protocol.replace("http", "ws");
  address.search = new URLSearchParams({
    browser: browserId,
    layout: root.dataset.layout ?? "",
    viewer: Number(isViewer),
  });
  let fresh = true;
  hear();
  socket = new WebSocket(address);
  socket.onclose = ({ code }) => lose(code);
  socket.onmessage = ({ data }) => {
    hear();
    const message = JSON.parse(data);
    if (message.beat) {
      beatMs = message.every_ms;
      socket.send(JSON.stringify({ beat: message.beat, ...condition }));
    } else {
      setLink("up");
      announce(message.regions, message.state, fresh);
      fresh = false;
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
  if (socket) {
    if (now - heardAt > SILENT_BEATS * beatMs) lose();
  } else if (root.dataset.link !== "refused" && now >= pingAt) {
    pingAt = now + pause();
    ping();
  }
}

function lose(code) {
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
  pingAt = performance.now() + (code === FULL ? 10_000 : isViewer ? pause() : 100);
  setLink(code === REFUSED ? "refused" : "down");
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
