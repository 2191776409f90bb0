// In place of a socket, for a page that only watches. Load this after the scripts that listen.

import { announce, loaded, setLink } from "./frames.js";
import { browserId } from "./identity.js";

const FRAME = `frame?browser=${browserId}`;
const EVERY_MS = 500;
const PATIENCE_MS = 4000;

const root = document.documentElement;

async function poll() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const answer = await fetch(FRAME, { cache: "no-store", signal: giveUp.signal });
    if ([401, 404].includes(answer.status)) return setLink("refused");
    const { regions, state } = await answer.json();
    announce(regions, state, root.dataset.link !== "up");
    setLink("up");
  } catch {
    setLink("down");
  }
  setTimeout(poll, EVERY_MS);
}

announce({}, loaded, true);
poll();
