// Keeps the screen on where the browser allows it, and tells the console whether it does.

import { condition } from "../live/identity.js";

async function stayAwake() {
  if (!navigator.wakeLock || condition.wake === "on") return;
  condition.wake = "off";
  const lock = await navigator.wakeLock.request("screen").catch(() => null);
  if (!lock) return;
  condition.wake = "on";
  lock.addEventListener("release", () => (condition.wake = "off"));
}

// A hidden tab loses its wake lock, and Safari grants a wake lock only after a tap.
stayAwake();
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("click", stayAwake);
