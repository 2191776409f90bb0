// Shows the chosen game's options, and follows who is playing.

const form = document.getElementById("set-up");
const bots = [...form.querySelectorAll("[name$='_bot']")];
const games = [...form.querySelectorAll("[data-game]")];

const hasTwoTablets = (game) =>
  !bots.some((bot) => bot.value) && !game.querySelector("[name$='-face_off']:checked");
const had = new Map(games.map((game) => [game, hasTwoTablets(game)]));

function follow() {
  for (const bot of bots) form.elements[bot.name.replace("_bot", "")].disabled = Boolean(bot.value);
  for (const game of games) {
    game.hidden = game.dataset.game !== form.elements.game.value;
    if (hasTwoTablets(game) !== had.get(game)) swapDefaults(game);
    had.set(game, hasTwoTablets(game));
  }
}

// Some clocks are off by default against a bot and in a face-off. A length that was typed stays.
function swapDefaults(game) {
  for (const clock of game.querySelectorAll("[data-between-tablets]")) {
    const on = clock.dataset.betweenTablets;
    const [from, to] = hasTwoTablets(game) ? ["", on] : [on, ""];
    if (clock.value === from) clock.value = to;
  }
}

form.addEventListener("change", follow);
follow();

const mistake = [...form.querySelectorAll(".errorlist")].find((list) => list.offsetParent);
mistake?.closest(".field")?.querySelector("input, select").focus();
mistake?.scrollIntoView({ block: "center" });
