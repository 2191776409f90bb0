// A form that spends a link or a code is sent once. A second press would replace the first
// request, whose answer holds the cookie, and then be refused.

// A press after this long is a retry, since the first request may have been lost.
const PATIENCE_MS = 5000;

let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < PATIENCE_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});

addEventListener("pageshow", () => (sentAt = -Infinity));
