// What socket.js uses of a WebSocket, over plain requests. web/sockets/fallback.py is the other end.

const LOST = 1006;
// Behind a balancer, only one of the server's processes knows the ticket.
const TRIES = 30;
const NEEDED = "showrunner-fallback";

export class PolledSocket {
  constructor(address) {
    this.address = address;
    this.unsent = [];
    this.closing = new AbortController();
    this.run().then(
      (code) => this.onclose?.({ code }),
      () => this.onclose?.({ code: LOST }),
    );
  }

  // Goes with the next poll. A screen only ever answers, so that one leaves at once.
  send(text) {
    this.unsent.push(text);
  }

  close() {
    this.closing.abort();
  }

  // No timer comes between two polls, because a hidden tab's timers are slowed down.
  async run() {
    let ticket = null;
    for (;;) {
      const answer = await this.poll(JSON.stringify({ ticket, messages: this.unsent.splice(0) }));
      if (answer.closed) return answer.closed;
      for (const data of answer.messages) this.onmessage?.({ data });
      ticket = answer.ticket;
    }
  }

  async poll(body) {
    const headers = { "Content-Type": "application/json" };
    const request = { method: "POST", headers, body, signal: this.closing.signal };
    for (let tries = 0; tries < TRIES; tries++) {
      const response = await fetch(this.address, request);
      const answer = await response.json();
      if (response.ok) return answer;
      if (response.status !== 404) break;
    }
    return { closed: LOST };
  }
}

// Kept for the tab's next page, so that a reload or a new round of heats does not wait again.
export function remember(isNeeded) {
  try {
    sessionStorage.setItem(NEEDED, isNeeded);
  } catch {
    // Storage is turned off, and each page finds out for itself.
  }
}

export function wasNeeded() {
  try {
    return sessionStorage.getItem(NEEDED) === "true";
  } catch {
    return false;
  }
}
