document.addEventListener("input", ({ target }) => {
  if (target.type === "color") target.form.elements.has_accent.checked = true;
});

// Said here as well, since the server cuts off a body that is far too large with no page at all.
document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  const isTooHeavy = target.files[0]?.size > target.dataset.megabytes * 1024 * 1024;
  target.setCustomValidity(isTooHeavy ? target.dataset.tooHeavy : "");
  if (isTooHeavy) target.reportValidity();
});
