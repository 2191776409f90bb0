// Plays the cue sheet in #scene, which lists every moment of the present turn so far.
//
// The markup always has the latest state. While a scene runs, <html data-awaits> names the moments
// still to come, so that CSS can hide their results, and <html data-played> names those played.

const root = document.documentElement;

let last = {};
let known = new Set();
let queue = [];
let played = [];
let timer;

export const awaits = (name) => queue.some((moment) => moment.name === name);

/** Play what is new on the sheet. Whatever is left of an older scene is dropped. */
export function direct({ match, turn }, fresh) {
  const sheet = read(`${match} ${turn}`);
  // A load, a reconnection or a jump to another match or turn skips the animation.
  const isCut = fresh || match !== last.match || ![0, 1].includes(turn - last.turn);
  last = { match, turn };
  const added = isCut ? [] : sheet.filter(({ key }) => !known.has(key));
  known = new Set(sheet.map(({ key }) => key));
  if (isCut || added.length || queue.some(({ key }) => !known.has(key))) {
    clearTimeout(timer);
    queue = added;
    played = [];
    mark();
    if (queue.length) timer = setTimeout(advance);
  }
}

function read(turn) {
  const counts = {};
  return [...document.querySelectorAll("#scene [data-moment]")].map(({ dataset }) => {
    const { moment: name, seat, beats } = dataset;
    const kind = `${name} ${seat}`;
    counts[kind] = (counts[kind] ?? 0) + 1;
    return { name, seat: seat || null, beats, key: `${turn} ${kind} ${counts[kind]}` };
  });
}

function advance() {
  // A transition needs its starting point to have been laid out.
  root.getBoundingClientRect();
  const moment = queue.shift();
  played = moment ? [...played, moment] : [];
  mark();
  if (!moment) return;
  const { name, seat, beats } = moment;
  const ms = beats * parseFloat(getComputedStyle(root).getPropertyValue("--beat"));
  timer = setTimeout(advance, ms);
  document.dispatchEvent(new CustomEvent("moment", { detail: { name, seat, ms } }));
}

function mark() {
  const words = (moments) =>
    moments.map(({ name, seat }) => (seat ? `${name} ${name}-${seat}` : name)).join(" ");
  root.dataset.awaits = words(queue);
  root.dataset.played = words(played);
}
