"""Checks on how a page looks, for any screen."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

AWKWARD_NAMES = (
    ("Maximiliana Wolfeschlegelstein-Warburton", "김수한무 거북이와 두루미 삼천갑자"),
    ("عبد الرحمن بن محمد بن خلدون", "🦊🎲 Lucky 👩‍👩‍👧‍👦 Fox 🔥🔥"),
)

SURVEY = Path(__file__).with_name("looks.js").read_text("utf-8")
_AXE = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


def hurry(page):
    """Scenes take no time from now on."""
    page.evaluate("document.documentElement.style.setProperty('--beat', '0ms')")
    return page


def at_rest(page):
    """Wait for the page to load, the scene to end and the font to come."""
    page.wait_for_load_state()
    page.wait_for_selector(
        ":root:not([data-awaits]), [data-awaits=''][data-played='']", state="attached"
    )
    page.evaluate("document.fonts.ready.then(() => {})")
    return page


def faults(page, least_px=0, margin=0.0, scrolls=False):
    """Text or cards that are off the screen, cut off, overlapping or too small, in words.

    `margin` is the share of the window's width and height to be left free at each edge.
    """
    limits = {"leastPx": least_px, "margin": margin, "scrolls": scrolls}
    return at_rest(page).evaluate(SURVEY, limits)


def violations(page):
    """What axe-core finds."""
    if not at_rest(page).evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(_AXE)
