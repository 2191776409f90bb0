// What each moment of a scene sounds like. A cue may be passed a seat, but never a card.

import {
  bell, brass, chips, cymbal, drum, note, peal, snap, swish, whoosh,
} from "./instruments.js";

export const CUES = {
  deal(v) {
    for (const at of [0, 0.14]) swish(v, { at, level: 0.4 });
  },
  prize: (v) => swish(v, { level: 0.7 }),
  gold(v) {
    peal(v, [19, 24, 28, 31, 36], 0.07, { level: 0.13, fall: 1.2 });
    v.air(9000, { rise: 0.25, fall: 0.9, level: 0.12 });
  },
  pass(v) {
    v.tone(1900, { wave: "triangle", rise: 0.001, fall: 0.03, level: 0.2 });
    v.air(3600, { narrow: 2, rise: 0.001, fall: 0.02, level: 0.3 });
  },
  lock(v) {
    v.air(2400, { to: 800, rise: 0.05, fall: 0.2, level: 0.5 });
    snap(v, { at: 0.17 });
  },

  bet: (v) => chips(v, 3),
  call(v) {
    chips(v, 3);
    drum(v, { at: 0.16, level: 0.2, fall: 0.15 });
  },
  raise(v) {
    chips(v, 6);
    peal(v, [7, 14], 0.11, { at: 0.1, level: 0.14, fall: 0.5 });
  },
  "all-in"(v) {
    chips(v, 14, { gap: 0.03, level: 0.22 });
    whoosh(v, { rise: 0.4, level: 0.5 });
    drum(v, { at: 0.45, fall: 0.9 });
    cymbal(v, { at: 0.45, level: 0.2, fall: 1.3 });
    brass(v, [-24, -12, -5, 0, 3], { at: 0.45, fall: 1.5, level: 0.4 });
  },
  fold(v) {
    v.air(3000, { to: 500, rise: 0.04, fall: 0.35, level: 0.5 });
    v.tone(note(-2), { wave: "triangle", to: note(-9), rise: 0.02, fall: 0.45, level: 0.25 });
  },

  // The same for any split, so that it can play under the host's line.
  split(v) {
    whoosh(v, { level: 0.4 });
    peal(v, [12, 19], 0.14, { at: 0.2, level: 0.14, fall: 0.6 });
  },
  reveal(v) {
    drum(v, { level: 0.4 });
    cymbal(v);
  },
  open(v) {
    snap(v);
    drum(v, { at: 0.05, level: 0.35 });
    cymbal(v, { at: 0.05, level: 0.2, fall: 0.45 });
  },
  // The same roll for any sums, or its length would give the result away.
  sums(v, { ms = 1000 }) {
    for (let i = 0; i < 12; i++) {
      const at = (i * ms) / 13000;
      v.tone(note(7 + i), { wave: "triangle", at, fall: 0.08, level: 0.12 + i / 100 });
      v.air(1800, { at, fall: 0.06, level: 0.15 + i / 50 });
    }
  },
  // With no winner, the tie's thud follows at once.
  verdict(v, { seat }) {
    if (!seat) return;
    drum(v, { level: 0.3, fall: 0.3 });
    brass(v, [-5, 2, 7, 11], { fall: 0.5 });
  },
  tie(v) {
    drum(v, { level: 0.65, fall: 0.55 });
    v.air(240, { fall: 0.3, level: 0.9 });
  },
  payout(v) {
    whoosh(v);
    chips(v, 6, { at: 0.3, level: 0.14 });
    peal(v, [19, 24], 0.1, { at: 0.36 });
  },
  penalty(v) {
    brass(v, [-14, -8], { fall: 0.3, level: 0.45 });
    brass(v, [-17, -11], { at: 0.26, fall: 1, bend: -2, level: 0.45 });
    drum(v, { at: 0.26, level: 0.35 });
    chips(v, 10, { at: 0.6, level: 0.18 });
  },
  bonus(v) {
    peal(v, [12, 16, 19, 24, 28], 0.08, { level: 0.16 });
    chips(v, 10, { at: 0.5, level: 0.18 });
  },
  streak(v) {
    v.air(200, { to: 1500, narrow: 0.7, rise: 0.12, fall: 0.7, level: 0.8 });
    brass(v, [-5, 2], { rise: 0.15, fall: 0.5, bend: 12, level: 0.12 });
  },

  game(v) {
    brass(v, [-5, -1, 2], { fall: 0.22 });
    brass(v, [-12, 0, 4, 7], { at: 0.2, fall: 1.1, level: 0.4 });
    drum(v, { at: 0.2, level: 0.35 });
  },
  win(v) {
    for (const at of [0, 0.14, 0.28]) brass(v, [-5, 2, 7], { at, fall: 0.18 });
    brass(v, [-16, -4, 3, 8], { at: 0.42, fall: 0.7, level: 0.4 });
    brass(v, [-14, -2, 5, 10], { at: 0.84, fall: 0.7, level: 0.4 });
    brass(v, [-24, -12, 0, 4, 7, 12], { at: 1.26, fall: 3, level: 0.55 });
    for (const at of [0.42, 0.84, 1.26]) drum(v, { at, level: 0.35, fall: 0.6 });
    cymbal(v, { at: 1.26, level: 0.22, fall: 2.2 });
    peal(v, [24, 28, 31, 36], 0.09, { at: 1.3, level: 0.08, fall: 1.6 });
  },
  // A draw gets only the gong. A win adds a fanfare.
  end: (v) => bell(v, -17, { level: 0.22, fall: 2.2 }),

  tick(v, { seconds = 1 }) {
    const isLast = seconds === 1;
    v.tone(note(24 - seconds), { wave: "triangle", fall: isLast ? 0.6 : 0.14, level: 0.35 });
    drum(v, { level: 0.25, fall: 0.15 });
  },
  // Low, middle and high, as loud as the show will be.
  test(v) {
    drum(v);
    brass(v, [0, 4, 7], { at: 0.35, fall: 0.6 });
    peal(v, [19, 24], 0.12, { at: 0.8 });
  },
};
