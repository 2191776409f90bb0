import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.screens import live
from tests.support.deals import bid_deal

pytestmark = pytest.mark.once

TEMPLATES = Path(__file__).parents[2] / "templates"
SILENT_MOMENTS = {"settled", "last-look"}
PHONE = {"size": (360, 740), "is_mobile": True, "has_touch": True}

# Counts the voices that a page starts and the sound tests that it has been told of, and keeps what
# it last told the console of its sound.
LISTEN = """
window.voices = 0;
for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
  const start = prototype.start;
  prototype.start = function (...when) { window.voices += 1; start.apply(this, when); };
}
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  window.told = JSON.parse(text).sound;
  send.call(this, text);
};
document.addEventListener("frame", ({ detail }) => (window.tests = detail.state.sound.tests));
"""

# The peak, the loudest 20 ms, and the last sample of some cues played together.
RENDER = """async ([names, volume]) => {
  const { CUES } = await import("/static/sound/cues.js");
  const { Mixer } = await import("/static/sound/mixer.js");
  const seconds = names.some((name) => ["win", "end"].includes(name)) ? 6 : 3.5;
  const audio = new OfflineAudioContext(2, seconds * 44100, 44100);
  const mixer = new Mixer(audio);
  mixer.setVolume(volume);
  audio.suspend(0.3).then(() => {
    for (const name of names) CUES[name](mixer.voices("red"), { seat: "red" });
    audio.resume();
  });
  const left = (await audio.startRendering()).getChannelData(0);
  let peak = 0, loudest = 0;
  for (let from = 0; from < left.length; from += 882) {
    const part = left.subarray(from, from + 882);
    peak = Math.max(peak, ...part.map(Math.abs));
    loudest = Math.max(loudest, Math.hypot(...part) / Math.sqrt(part.length));
  }
  return { peak, loudest, last: Math.abs(left.at(-1)) };
}"""
NAMES = "import('/static/sound/cues.js').then(({ CUES }) => Object.keys(CUES))"
IS_ON = "window.told === 'on'"
SCREEN_ID = "'house-' + localStorage['showrunner-browser']"


def listening(browser, **options):
    context = browser(reduced_motion="reduce", has_sound=True, **options)
    context.add_init_script(LISTEN)
    return context


def until(page, script):
    """`wait_for_function` would need eval, which the pages forbid."""
    page.evaluate(
        f"async () => {{ for (let n = 0; !(await ({script})); n++) {{"
        "  if (n > 1000) throw new Error('It never came about');"
        "  await new Promise((later) => setTimeout(later, 20)); } }"
    )


def clicked(screens, context, link):
    page = live(screens.open(context, link))
    page.mouse.click(1, 1)
    until(page, IS_ON)
    return page


def who_plays_the_test(stage, *pages):
    before = [page.evaluate("[voices, tests]") for page in pages]
    stage.do("host", "sound_test")
    for page, (_, tests) in zip(pages, before, strict=True):
        until(page, f"tests > {tests}")
    return [page.evaluate("voices") > was for page, (was, _) in zip(pages, before, strict=True)]


def sound_files(page):
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return {name.rpartition("/")[2] for name in fetched if "/sound/" in name}


def test_every_moment_has_a_cue_that_is_heard_and_dies_away_and_never_clips(screens):
    page = screens.open(screens.device(), "/join")
    names = page.evaluate(NAMES)
    sheets = "".join(path.read_text("utf-8") for path in TEMPLATES.rglob("scene.html"))
    assert set(re.findall(r'moment\("([\w-]+)"', sheets)) - set(names) == SILENT_MOMENTS

    for name in names:
        heard = page.evaluate(RENDER, [[name], 100])
        assert heard["loudest"] > 0.04, name
        assert heard["peak"] < 0.95, name
        assert heard["last"] < 0.001, name
    assert page.evaluate(RENDER, [names, 100])["peak"] < 1

    full, half, off = (page.evaluate(RENDER, [["test"], n])["peak"] for n in (100, 50, 0))
    assert (half, off) == (pytest.approx(full / 4, rel=0.01), 0)


def test_only_the_chosen_screen_is_heard_and_only_while_it_is_not_muted(screens, stage):
    console = clicked(screens, listening(screens.laptop), stage.links["host"])
    overlay = clicked(screens, listening(screens.device), stage.links["house"])
    assert who_plays_the_test(stage, console, overlay) == [True, False]

    stage.do("host", "sound", screen=overlay.evaluate(SCREEN_ID))
    assert who_plays_the_test(stage, console, overlay) == [False, True]

    stage.do("host", "sound", muted=True)
    assert who_plays_the_test(stage, console, overlay) == [False, False]


def test_of_two_tabs_the_one_used_last_is_heard_until_it_closes(screens, stage):
    stage.do("host", "sound", screen="house")
    device = listening(screens.device)
    first, second = (clicked(screens, device, stage.links["house"]) for _ in range(2))
    assert who_plays_the_test(stage, first, second) == [False, True]
    first.mouse.click(1, 1)
    assert who_plays_the_test(stage, first, second) == [True, False]
    first.close(run_before_unload=True)
    first.wait_for_event("close")
    assert who_plays_the_test(stage, second) == [True]


def test_the_console_shows_a_screen_that_needs_its_first_click(screens, stage):
    # Nothing may be evaluated in it, since Playwright counts that as a click.
    overlay = screens.open(screens.device(), stage.links["house"])
    locked = screens.console(stage).locator("#speakers button", has_text="House")
    expect(locked).to_contain_text("first click")
    overlay.mouse.click(1, 1)
    expect(locked).not_to_contain_text("first click")


def test_scenes_and_the_last_seconds_are_heard_but_a_reload_replays_nothing(screens, stage):
    stage.do("host", "sound", screen="house")
    stage.start("blind-bid", deal=bid_deal(5), bid_seconds=600)
    stage.do("red", "play", card=3)
    stage.do("host", "sound_test")
    overlay = looks.at_rest(clicked(screens, listening(screens.device), stage.links["house"]))
    assert overlay.evaluate("voices") == 0

    looks.hurry(overlay)
    stage.do("blue", "play", card=4)
    until(overlay, "voices > 0")

    stage.do("host", "abandon")
    overlay.evaluate("""() => {
      document.addEventListener("tick", () => (voices = 0), { capture: true });
      document.addEventListener("tick", () => (window.tickWasHeard = voices > 0));
    }""")
    stage.start("blind-bid", bid_seconds=5)
    until(overlay, "window.tickWasHeard")
    stage.do("host", "abandon")


def test_phones_and_tablets_stay_silent_and_never_fetch_the_cues(screens, stage):
    stage.do("host", "sound", screen="house")
    stage.start("blind-bid")
    phone = live(screens.open(listening(screens.device, **PHONE), stage.links["house"]))
    tablet = screens.tablet(stage, "red", context=listening(screens.device))
    stage.do("red", "uncover")
    expect(tablet.locator(".hand")).to_be_visible()

    # The hand is in order, so even a finger that passed over it would have to be silent.
    tablet.evaluate("document.dispatchEvent(new CustomEvent('pass'))")
    assert who_plays_the_test(stage, phone, tablet) == [False, False]
    assert (sound_files(phone), sound_files(tablet)) == (set(), set())


def test_a_finger_passing_over_a_shuffled_hand_ticks_on_that_device(screens, stage):
    stage.set_up("blind-bid", face_off=True)
    table = screens.tablet(stage, "table", context=listening(screens.device))
    table.mouse.click(1, 1)
    until(table, IS_ON)
    stage.do("host", "start")
    table.locator(".hand .pick:enabled").first.hover()
    assert table.evaluate("voices") == 0
    table.mouse.down()
    until(table, "voices > 0")
