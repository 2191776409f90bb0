// Synthesised instruments, each made of several of a mixer's voices `v`.

const BELL = [[1, 1, 1], [2, 0.4, 0.6], [3.01, 0.2, 0.35], [4.2, 0.1, 0.2]];
const CYMBAL = [523, 811, 1187, 1663, 2459, 3571];

/** The pitch so many semitones above middle C. */
export const note = (semitones) => 261.63 * 2 ** (semitones / 12);

export function bell(v, pitch, { at = 0, level = 0.2, fall = 1 } = {}) {
  for (const [partial, share, lasting] of BELL) {
    v.tone(note(pitch) * partial, { at, level: level * share, fall: fall * lasting });
  }
}

/** Bells one after another, `gap` seconds apart. */
export function peal(v, pitches, gap, { at = 0, ...shape } = {}) {
  pitches.forEach((pitch, i) => bell(v, pitch, { ...shape, at: at + i * gap }));
}

/** A chord. Each note is two slightly detuned sawtooth waves, since one alone buzzes. */
export function brass(v, pitches, { level = 0.3, bend = 0, ...shape }) {
  const each = { wave: "sawtooth", top: 2400, rise: 0.03, level: level / pitches.length, ...shape };
  for (const pitch of pitches) {
    for (const off of [-0.06, 0.06]) {
      v.tone(note(pitch + off), { ...each, to: note(pitch + off + bend) });
    }
  }
}

/** A higher knock keeps the drum audible on a laptop's speakers, which have no bass. */
export function drum(v, { at = 0, level = 0.5, fall = 0.4 } = {}) {
  v.tone(130, { to: 48, at, level, fall });
  v.tone(260, { wave: "triangle", to: 120, at, level: level / 2, fall: fall / 2 });
  v.air(700, { at, level: level * 0.7, fall: 0.06 });
}

export function cymbal(v, { at = 0, level = 0.4, fall = 0.8 } = {}) {
  v.air(6000, { narrow: 0.5, at, level, fall });
  for (const hertz of CYMBAL) {
    v.tone(hertz, { wave: "square", top: 7000, at, level: level / 12, fall: fall * 0.7 });
  }
}

/** Clay chips landing, never quite in time. */
export function chips(v, count, { at = 0, gap = 0.05, level = 0.3 } = {}) {
  for (let i = 0; i < count; i++) {
    const wobble = Math.sin(i * 12.9);
    const when = at + gap * (i + 0.3 * wobble);
    v.tone(2500 + 450 * wobble, { at: when, rise: 0.001, level: level / 2, fall: 0.05 });
    v.air(4200 - 600 * wobble, { narrow: 3, at: when, rise: 0.001, level: level * 2, fall: 0.04 });
  }
}

/** A card through the air, and its edge meeting the table. */
export function swish(v, { at = 0, level = 0.6 } = {}) {
  v.air(900, { to: 5200, narrow: 1.2, at, rise: 0.1, fall: 0.16, level });
  snap(v, { at: at + 0.19, level: level / 2 });
}

export function snap(v, { at = 0, level = 0.4 } = {}) {
  v.air(2600, { narrow: 0.8, at, rise: 0.001, fall: 0.05, level: level * 1.5 });
  v.tone(330, { to: 170, at, fall: 0.07, level: level / 2 });
}

export function whoosh(v, { at = 0, rise = 0.22, level = 0.7 } = {}) {
  v.air(300, { to: 3200, narrow: 1.5, at, rise, fall: 0.35, level });
  v.air(150, { to: 700, at, rise, fall: 0.3, level });
}
