document.addEventListener("input", ({ target }) => {
  if (target.type === "color") target.form.elements.has_accent.checked = true;
});
