// If a script or style sheet fails to load, reloads the page once that file can be fetched.
// This script is inline, since as a file it could fail to load too.

addEventListener(
  "error",
  ({ target }) => {
    if (!target.matches?.("script, [rel=stylesheet]") || window.retrying) return;
    window.retrying = setInterval(async () => {
      const answer = await fetch(target.src || target.href, { cache: "no-store" }).catch(() => {});
      if (!answer?.ok) return;
      clearInterval(window.retrying);
      location.reload();
    }, 1000);
  },
  true,
);
