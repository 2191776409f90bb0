// Checked here too, since the server drops a far too large upload without sending an error page.
document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  const isTooHeavy = target.files[0]?.size > target.dataset.megabytes * 1024 * 1024;
  target.setCustomValidity(isTooHeavy ? target.dataset.tooHeavy : "");
  if (isTooHeavy) target.reportValidity();
});
