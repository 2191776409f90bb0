document.addEventListener("frame", ({ detail }) => {
  document.querySelector("#encore button").hidden = detail.state.phase !== "finished";
});
