// One tab's audio: the autoplay lock, the volume, and which of a screen's tabs plays.

import { CUES } from "./cues.js";
import { Mixer } from "./mixer.js";

const GESTURES = ["click", "keydown", "pointerup", "touchend"];

export class Speaker {
  /** `report` is told "on", or "locked" while the browser waits for its first click. */
  constructor({ screenId, tab }, settings, report) {
    this.report = report;
    this.audio = new AudioContext();
    this.mixer = new Mixer(this.audio);
    this.setVolume(settings);

    // Each tab claims the sound with the time at which it was last used, or 0 if it cannot play.
    this.tab = tab;
    this.claims = new Map();
    this.tabs = window.BroadcastChannel && new BroadcastChannel(location.pathname + screenId);
    this.tabs?.addEventListener("message", ({ data }) => this.hear(data));

    for (const gesture of GESTURES) addEventListener(gesture, () => this.wake(), true);
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    addEventListener("pagehide", () => this.announce(0));
    this.audio.onstatechange = () => this.claim();
    this.wake();
  }

  /** Does nothing while locked, or every missed cue would play at the first click. */
  play(name, detail = {}) {
    if (this.audio.state === "running" && !this.muted && CUES[name]) {
      CUES[name](this.mixer.voices(detail.seat), detail);
    }
  }

  setVolume({ volume, muted }) {
    this.muted = muted;
    this.mixer.setVolume(muted ? 0 : volume);
  }

  /** Of one browser's tabs, the one used last plays. */
  isInFront() {
    const mine = this.claims.get(this.tab);
    return [...this.claims].every(([tab, at]) => at < mine || (at === mine && tab <= this.tab));
  }

  wake() {
    if (this.audio.state !== "running") this.audio.resume();
    this.claim();
  }

  claim() {
    this.announce(this.audio.state === "running" ? Date.now() : 0);
  }

  announce(at) {
    this.note(this.tab, at);
    this.tabs?.postMessage({ tab: this.tab, at });
  }

  hear({ tab, at }) {
    const isNew = !this.claims.has(tab);
    this.note(tab, at);
    if (isNew) this.announce(this.claims.get(this.tab));
  }

  note(tab, at) {
    this.claims.set(tab, at);
    this.report([...this.claims.values()].some(Boolean) ? "on" : "locked");
  }
}
