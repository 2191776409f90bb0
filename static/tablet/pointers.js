// Tells a finger, a pen or a mouse from a key or a screen reader, which can press but cannot hold.

// Every browser on an iPad gives this vendor, though its user agent may claim to be a Mac.
const isWebKit = navigator.vendor.startsWith("Apple");

let wasFinger = false;

// VoiceOver's press is under a pixel wide, and Chrome sends a screen reader's as a mouse with no
// pressure. Neither test holds in the other's browser: on some Android devices a real touch has no
// width, and in Safari a real mouse has no pressure.
function isScreenReader({ pointerType, width, pressure }) {
  if (pointerType === "pen") return false;
  return isWebKit ? width < 1 : pointerType !== "touch" && pressure === 0;
}

export const isFinger = (event) => event.button === 0 && !isScreenReader(event);

// A click from the keyboard has detail 0, and a click from TalkBack has a button still down.
export const isKey = (click) => click.detail === 0 || click.buttons === 1 || !wasFinger;

document.addEventListener("pointerdown", (event) => (wasFinger = isFinger(event)), true);
