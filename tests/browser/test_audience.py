"""Guests' phones, the overlay and the host's page of guests, in Chromium."""

import pytest
from playwright.sync_api import expect

from showrunner.lib.i18n import speaking, translated
from showrunner.web.jinja import audience
from tests.browser import looks
from tests.browser.screens import PHONE, SIDEWAYS_PHONE
from tests.browser.test_overlay_layout import FULL_HD, LIMITS, pictures, slates, watch
from tests.support.guests import Guest, listed, welcome
from tests.support.waiting import until

STILL = {"reduced_motion": "reduce"}
CHOICES = ("red", "tie", "blue")


def answer(phone, choice):
    phone.locator(f".answers .{choice}.key:enabled").tap()
    expect(phone.locator("[data-when=stored]")).to_be_visible()


@pytest.mark.parametrize("language", ["en", "ko"])
def test_three_phones_play_a_match_of_each_game_from_the_code_to_the_leaderboard(
    screens, stage, language
):
    def said(message, **values):
        with speaking(language):
            return translated(message) % values

    def check(what, page, **limits):
        problems.extend(
            f"{what}: {p}" for p in looks.faults(page, **limits) + looks.violations(page)
        )

    problems, names = [], ("Ana", *looks.AWKWARD_NAMES[0])
    stage.do("host", "settings", language=language)
    console, overlay = screens.console(stage, **STILL), looks.hurry(screens.overlay(stage, **STILL))
    console.locator("#audience").get_by_role("button", name=said("Join"), exact=True).click()
    link = f"http://{overlay.locator('.join .door a').inner_text()}"
    drawn = overlay.locator(".join .code path").last.get_attribute("d")
    assert f'd="{drawn}"' in audience._code(link, "")
    check("the form", screens.open(screens.device(PHONE), link))
    phones = [looks.hurry(screens.guest(stage, name, link=link, **STILL)) for name in names]
    expect(overlay.locator(".arrivals li")).to_have_text(names[::-1])
    check("Join", overlay, margin=0.05)

    points = [0, 0, 0]
    for game, options, turns in (("blind-bet", {"rounds": 1}, 2), ("blind-bid", {"cards": 9}, 9)):
        stage.set_up(game, predict_seconds=0.1, host_paced=True, **options)
        expect(phones[0].get_by_role("heading", name=said("Who wins?"))).to_be_visible()
        for phone, choice in zip(phones, ("red", "blue", "blue"), strict=True):
            expect(phone.locator(".answers .key:enabled")).to_have_count(2)
            answer(phone, choice)
        view = stage.do("host", "start")
        while not view["ended"]:
            turn = len(view["history"]) + 1
            if is_asked := turn <= 2:
                for phone, choice in zip(phones, CHOICES, strict=True):
                    expect(phone.locator(".answers .key:enabled")).to_have_count(3)
                    answer(phone, choice)
                expect(overlay.locator("#answered")).to_contain_text("3")
            if turn == 1:
                check(f"{game}'s question", phones[1])
            if turn > turns:
                view = stage.do(view["to_act"], "fold")
            else:
                (stage.showdown if game == "blind-bet" else stage.pick)(turn % 9 + 1, turn)
                until(lambda: {"type": "reveal_cards"} in stage.view()["legal"])
                view = stage.do("host", "reveal_cards")
            if is_asked:
                right = CHOICES.index(view["history"][-1]["winner"] or "tie")
                points[right] += 300 if right == 1 else 100
                expect(phones[right].locator("#verdict")).to_contain_text(said("Right!"))
                expect(phones[right - 1].locator("#verdict")).to_contain_text(said("Not this time"))
            if turn == 1:
                check(f"{game}'s verdict", phones[right])
                check(f"{game}'s split", overlay, margin=0.05)
            view = view if view["ended"] else stage.do("host", "next")
        for number in {"red": [0], "blue": [1, 2], "draw": []}[view["winner"]]:
            points[number] += 500
        for phone, due in zip(phones, points, strict=True):
            expect(phone.locator("#score b")).to_have_text(said("%(n)s points", n=due))

    console.keyboard.press("8")
    best_first = sorted(zip(names, points, strict=True), key=lambda each: -each[1])
    expect(overlay.locator(".leaderboard .fit")).to_have_text([name for name, _ in best_first])
    expect(overlay.locator(".leaderboard li > :last-child")).to_have_text(
        [str(n) for _, n in best_first]
    )
    check("Leaderboard", overlay, margin=0.05)
    check("the end", phones[0])
    check("the console", console)
    assert problems == []


# For each of these regions, the moments that had been played when it first changed.
WATCH = """(ids) => {
  const played = [];
  window.before = {};
  document.addEventListener("moment", ({ detail }) => played.push(detail.name), true);
  for (const id of ids) {
    const watcher = new MutationObserver(() => (before[id] ??= [...played]));
    watcher.observe(document.getElementById(id), { childList: true });
  }
}"""


def test_a_phone_and_the_leaderboard_tell_the_result_only_after_the_verdict(screens, stage):
    stage.do("host", "audience")
    phone, overlay = screens.guest(stage, "Ana"), screens.overlay(stage)
    stage.start("blind-bid", predict_seconds=None)
    answer(phone, "red")
    stage.do("host", "slate", name="leaderboard")
    expect(overlay.locator(".leaderboard")).to_be_visible()
    looks.at_rest(phone).evaluate(WATCH, ["score", "verdict"])
    overlay.evaluate(WATCH, ["slate"])
    stage.pick(2, 1)

    expect(phone.locator("#verdict")).to_contain_text("Right! +100")
    on_phone, on_air = (page.evaluate("before") for page in (phone, overlay))
    assert {"split", "reveal", "verdict", "payout"} <= {*on_phone["score"]} & {*on_phone["verdict"]}
    assert "reveal" not in on_air["slate"]


def test_a_phone_that_reloads_in_mid_reveal_waits_too(screens, stage):
    stage.do("host", "audience")
    phone = screens.guest(stage, "Ana")
    stage.start("blind-bid", predict_seconds=None)
    answer(phone, "red")
    phone.reload()
    expect(phone.locator(".answers .red.key")).to_have_attribute("aria-pressed", "true")
    phone.clock.pause_at(4_000_000_000)
    stage.pick(2, 1)
    stage.do("host", "forfeit", seat="blue")
    phone.reload()
    expect(phone.get_by_text("Eyes on the big screen")).to_be_visible()
    assert not phone.get_by_text("Right!").is_visible()
    phone.clock.resume()
    expect(phone.get_by_text("Right!")).to_be_visible()


def test_a_tap_shows_at_once_and_the_last_one_is_stored_when_the_network_is_back(screens, stage):
    stage.do("host", "audience")
    phone = looks.hurry(screens.guest(stage, "Ana"))
    stage.start("blind-bid", predict_seconds=None)
    phone.route("**/predict", lambda route: route.abort())
    for choice in ("red", "blue"):
        phone.locator(f".answers .{choice}.key").tap()
        assert phone.locator("[aria-pressed=true]").get_attribute("value") == choice
    expect(phone.get_by_text("Sending…")).to_be_visible()
    phone.unroute("**/predict")
    expect(phone.get_by_text("Got it.")).to_be_visible()
    assert stage.pick(1, 2)["audience"]["split"] == {"red": 0, "blue": 1, "tie": 0}

    stage.do("host", "next")
    phone.route("**/predict", lambda route: route.abort())
    phone.locator(".answers .tie.key:enabled").tap()
    stage.pick(3, 3)
    phone.unroute("**/predict")
    expect(phone.get_by_text("Too late")).to_be_visible()
    expect(phone.locator("[aria-pressed=true]")).to_have_count(0)


def test_a_phone_that_wakes_does_not_wait_for_its_old_socket(screens, stage):
    stage.do("host", "audience")
    phone = screens.guest(stage, "Ana")
    with phone.expect_websocket():
        phone.evaluate("""() => {
          const later = Date.now() + 60_000;
          Date.now = () => later;
          dispatchEvent(new Event("visibilitychange"));
        }""")
    stage.start("blind-bid")
    answer(phone, "red")


def test_the_host_approves_renames_and_removes_from_a_phone(screens, stage):
    stage.do("host", "audience")
    page = screens.open(screens.laptop(PHONE), f"{stage.path('host')}guests/")
    page.get_by_role("button", name="Approve names first: off").click()
    expect(page.get_by_role("button", name="Approve names first: on")).to_be_visible()
    phone = screens.guest(stage, "Rude")
    Guest(stage, looks.AWKWARD_NAMES[0][0])
    rude, other = (page.locator(".guests li").nth(n) for n in range(2))
    expect(other.get_by_role("button", name="Approve")).to_be_visible()
    assert looks.faults(page, scrolls=True) + looks.violations(page) == []

    other.get_by_role("button", name="Approve").click()
    expect(other.get_by_role("button", name="Approve")).to_have_count(0)
    rude.get_by_role("button", name="Rename").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Guest 1")
    rude.get_by_role("button", name="Remove").press("Enter")
    expect(phone.get_by_text("You are not in this audience")).to_be_visible()
    assert [each["approved"] for each in listed(stage)["guests"]] == [True]


@pytest.mark.parametrize("query", ["", "layout=lower"])
def test_the_audiences_pictures_fit_every_layout(screens, stage, query):
    names = [*looks.AWKWARD_NAMES[0], *looks.AWKWARD_NAMES[1], *(c * 40 for c in "WM가")]
    guests = welcome(stage, *names, *(f"Guest {n}" for n in range(20)))
    page, faults = watch(screens, stage, query=query), []

    def story():
        yield from slates(stage, "join", "leaderboard", "audience_champion")
        stage.do("host", "wifi", name="W" * 32, password="w" * 64)
        stage.do("host", "settings", title=names[0])
        stage.set_up("blind-bid", predict_seconds=None)
        yield "lobby"
        stage.do("host", "start")
        for voters, cards in (guests[3:], (2, 1)), (guests[:6], (5, 5)):
            for guest in voters:
                guest.says("tie" if cards == (5, 5) else "red")
            stage.pick(*cards)
            yield "split"
            yield from slates(stage, "leaderboard")
            stage.do("host", "next")
        yield from slates(stage, "join", "audience_champion", "standby", "how", "story", "break")
        stage.do("host", "forfeit", seat="red")
        yield "winner"

    for picture in pictures(page, stage, story()):
        for size in (FULL_HD,) if query else (FULL_HD, PHONE):
            page.set_viewport_size({"width": size[0], "height": size[1]})
            faults += [f"{picture} at {size}: {f}" for f in looks.faults(page, **LIMITS[size])]
    assert faults == []


@pytest.mark.parametrize("game", ["blind-bet", "blind-bid"])
def test_a_phone_fits_upright_and_sideways_with_keys_for_a_thumb(screens, stage, game):
    stage.do("host", "audience")
    phone, faults = looks.hurry(screens.guest(stage, "W" * 40, **STILL)), []
    stage.start(game, *looks.AWKWARD_NAMES[0])
    answer(phone, "tie")
    for width, height in PHONE, (430, 739), SIDEWAYS_PHONE:
        phone.set_viewport_size({"width": width, "height": height})
        faults += [f"at {width}: {fault}" for fault in looks.faults(phone)]
        boxes = [key.bounding_box() for key in phone.locator(".answers .key").all()]
        assert min(min(box["width"], box["height"]) for box in boxes) >= 56
    assert faults == []
