// Tells a finger or a mouse from a key or a screen reader, which can press but cannot hold.

let wasFinger = false;

// VoiceOver's press is a pointer with no size.
export const isFinger = (event) => event.button === 0 && event.width > 0;

// A click from the keyboard has detail 0, and a click from TalkBack has a button still down.
export const isKey = (click) => click.detail === 0 || click.buttons === 1 || !wasFinger;

document.addEventListener("pointerdown", (event) => (wasFinger = isFinger(event)), true);
