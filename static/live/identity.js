// This screen's ids, and the status that it reports to the console.

const { role, layout = "full" } = document.documentElement.dataset;

// crypto.randomUUID needs a secure context, and a laptop's address on the Wi-Fi is not one.
export function randomId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
}

export const browserId = remembered("showrunner-browser");
export const screenId = `${role}-${browserId}${layout === "full" ? "" : `-${layout}`}`;

// A laptop with a touchscreen can report a coarse pointer too, so its system decides.
const isLaptop = /Windows NT|CrOS/.test(navigator.userAgent);
const isHandheld = matchMedia("(pointer: coarse)").matches && !isLaptop;

// One of the crowd, which stays silent, is not listed, and gives way to the stage's own screens.
export const isViewer = role === "guest" || (role === "house" && isHandheld);

// Sent with each heartbeat. sound is on, locked or none; wake is on, off or none.
export const condition = { sound: "none", wake: "none" };

function remembered(name) {
  try {
    if (!localStorage.getItem(name)) localStorage.setItem(name, randomId());
    return localStorage.getItem(name);
  } catch {
    return randomId();
  }
}
