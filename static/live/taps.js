// Makes each htmx POST safe over a bad network. A tap is never queued, so it cannot land late.
// A refusal or a failure comes out as a `refused` event on the control, with words to show.

import "./doubles.js";
import { randomId } from "./identity.js";

const { csrf, unsent } = document.body.dataset;

// A tap that got no answer keeps its id, so that the server ignores a repeat of a stored tap.
const unanswered = new Map();
const signatures = new WeakMap();
let prompt = null;

// CSS disables the controls until data-wired is set, when htmx and every module have run.
addEventListener("DOMContentLoaded", () => (document.documentElement.dataset.wired = ""));

document.addEventListener("frame", ({ detail: { state } }) => {
  if (state.prompt !== prompt) unanswered.clear();
  prompt = state.prompt;
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  detail.headers["X-CSRFToken"] = csrf;
  if (!detail.path.includes("actions/")) return;
  const fields = detail.formData;
  if (prompt && !fields.get("prompt")) fields.set("prompt", prompt);
  const signature = JSON.stringify([detail.path, ...fields]);
  if (!unanswered.has(signature)) unanswered.set(signature, randomId());
  signatures.set(detail, signature);
  fields.set("id", unanswered.get(signature));
});

// Listens on the XHR, because a frame may replace the control before the answer comes.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig, elt } }) => {
  let isReplaced = false;
  xhr.addEventListener("abort", () => (isReplaced = true));
  xhr.addEventListener("loadend", () => {
    if (isReplaced) return;
    if (xhr.status > 0 && xhr.status < 500) unanswered.delete(signatures.get(requestConfig));
    if (xhr.status > 0 && xhr.status < 400) return;
    const error = errorOf(xhr) ?? { code: "unsent", message: unsent };
    const target = elt.isConnected ? elt : document;
    target.dispatchEvent(new CustomEvent("refused", { bubbles: true, detail: error }));
  });
});

// With DEBUG on, django-htmx replaces the page with any error's body. Keep that for crashes only.
document.documentElement.addEventListener("htmx:beforeOnLoad", (event) => {
  if (event.detail.xhr.status !== 500) event.stopPropagation();
});

function errorOf(xhr) {
  try {
    return JSON.parse(xhr.responseText).error;
  } catch {
    return null;
  }
}
