"""A night of heats, from the Join slate to a season's table, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.screens import PHONE, SIDEWAYS_PHONE, Screens, live
from tests.browser.tablets import faults_at, key, lock_in
from tests.browser.test_overlay_layout import FULL_HD, LIMITS, pictures, watch
from tests.heats.parties import Party, red_wins
from tests.seasons.club import start_in_browser
from tests.support.guests import listed
from tests.support.servers import Server
from tests.support.waiting import until

STILL = {"reduced_motion": "reduce"}
FAREWELL = {"timeout": 30_000}
FETCHED = """performance.getEntriesByType("resource")
    .filter((each) => each.transferSize && /\\.(js|css)$/.test(each.name))
    .map((each) => each.name)"""


@pytest.fixture
def alone(browser, tmp_path):
    """On a server that can be killed, and whose season has only this night's results."""
    with Server(tmp_path) as server, server.tormented(), Screens(browser, server) as screens:
        yield screens


def press(page, name):
    """Once it is no longer new, since a new key takes no press."""
    keys = page.locator(":is(button, a):not([data-new], [aria-disabled=true])")
    keys.filter(has_text=name).first.click()


def at_a_table(phone):
    phone.wait_for_url("**/play/**")
    return looks.hurry(live(phone))


def test_nine_guests_go_from_the_join_slate_through_heats_and_a_final_into_a_season(alone):
    def check(what, page, **limits):
        found = looks.faults(page, **limits) + looks.violations(page)
        problems.extend(f"{what}: {each}" for each in found)

    def win_for(name):
        """Ends the round: that guest wins, and at the other tables Red does."""
        for table in party.heats()["tables"]:
            if not table["over"]:
                seat = "red" if table["blue"] == ids[name] else "blue"
                party.do("forfeit", table=table["table"], seat=seat)

    server, problems = alone.server, []
    party = Party(stage := server.api.stage())
    host = alone.open(alone.laptop(**STILL), "/")
    start_in_browser(host)
    season = host.url
    overlay = looks.hurry(alone.overlay(stage, **STILL))
    host.goto(f"/stages/{stage.id}/")
    live(host).keyboard.press("7")
    link = f"http://{overlay.locator('.join .door a').inner_text()}"
    ana, leaver = (alone.guest(stage, name, link=link, **STILL) for name in ("Ana", "Leaver"))
    for number in range(7):
        party.join(f"P{number}")
    expect(overlay.locator(".arrivals li")).to_have_count(9)
    ids = {guest["name"]: guest["id"] for guest in listed(stage)["guests"]}

    press(host, "Heats")
    plan = host.get_by_role("form", name="Blind Bid · Nine cards")
    plan.get_by_text("Change this plan").click()
    plan.get_by_label("Rounds of heats").fill("3")
    plan.get_by_label("Finale").select_option("Top 2")
    plan.get_by_label("Seconds to bid").fill("600")
    check("the plans", host, scrolls=True)
    key(plan, "Set up these heats").click()
    expect(ana.locator("#entrant")).to_contain_text("Your table opens by itself")
    check("an entrant's phone", ana)

    # Round 1. One who sits out is left on the guests' page, to predict the featured table.
    key(leaver, "Sit out").tap()
    expect(leaver.locator("#entrant")).to_contain_text("You are sitting out")
    press(live(host), "Start round 1")
    expect(at_a_table(ana).locator("#bill")).to_contain_text("Heats: round 1")
    assert ana.evaluate(FETCHED) == [], "its files came while it waited"
    problems += faults_at(ana, (SIDEWAYS_PHONE, PHONE))
    lock_in(ana, 9)
    expect(ana.locator("#cue")).to_contain_text("Your bid is sealed.")
    live(leaver).locator(".answers .red.key:enabled").tap()
    expect(overlay.locator("#answered")).to_contain_text("1")
    expect(overlay.locator("#wall .whole li")).to_have_count(3)
    check("a waiting phone", leaver)
    check("the console", host)
    key(leaver, "Back in").tap()
    expect(leaver.locator("#entrant")).not_to_contain_text("sitting out")
    theirs = {ids["Ana"], ids["Leaver"]}
    other = next(t for t in party.heats()["tables"] if theirs.isdisjoint((t["red"], t["blue"])))
    red_wins(party.table(other["table"]))
    win_for("Ana")
    ana.wait_for_url("**/guest/**", **FAREWELL)
    expect(ana.locator("#entrant")).to_contain_text("2 points")
    expect(overlay.locator(".standings li")).to_have_count(9)

    # Round 2, which the server dies in. Leaver may have its bye, and leaves from wherever they are.
    press(host, "Start round 2")
    lock_in(at_a_table(ana), 8)
    expect(ana.locator("#cue")).to_contain_text("Your bid is sealed.")
    before = party.heats()
    server.process.kill()
    expect(ana.locator("html")).to_have_attribute("data-link", "down")
    server.revive()
    assert party.heats() | {"expected_finish": 0} == before | {"expected_finish": 0}
    expect(live(ana).locator("#cue")).to_contain_text("Your bid is sealed.", **FAREWELL)
    leaver.goto(f"/guest/{stage.id}/heats/leaving")
    key(leaver, "Leave").tap()
    expect(leaver.locator("#entrant")).to_contain_text("You have left")
    leaver.close()
    press(live(host), "Tables")
    expect(host.get_by_role("row", name="Leaver")).to_contain_text("Has left")
    check("the tables", host, scrolls=True)
    win_for("Ana")

    # Round 3 starts while the phone is still on the last one's ending.
    expect(host.locator("#next-round")).to_be_visible(**FAREWELL)
    press(host, "Start round 3")
    expect(ana.locator("#bill")).to_contain_text("Heats: round 3")
    assert all(ids["Leaver"] not in (t["red"], t["blue"]) for t in party.heats()["tables"])
    win_for("Ana")
    first, second, *_rest = party.heats()["standings"]
    assert (first["name"], first["points"]) == ("Ana", 6)

    expect(host.locator("#top-2-true")).to_be_visible(**FAREWELL)
    host.locator("#top-2-true:not([data-new])").click()
    host.locator("#confirm-yes").click()
    host.wait_for_url(f"**/stages/{stage.id}/")
    press(live(host), "Next match")
    ana.wait_for_url(f"**/play/{stage.id}/**", **FAREWELL)
    key(live(ana), "I'm ready").tap()
    until(lambda: stage.view()["seats"]["red"]["ready"])
    assert [side["name"] for side in stage.view()["seats"].values()] == ["Ana", second["name"]]
    stage.do("host", "start")
    lock_in(ana, 9)
    until(lambda: stage.view()["seats"]["red"]["locked"])
    stage.do("host", "forfeit", seat="blue")
    expect(overlay.locator(".laurel")).to_contain_text("Ana")

    def season_has_the_final():
        host.goto(season)
        _place, name, *_figures, points = host.locator(".season-table .first").inner_text().split()
        return (name, points) == ("Ana", "8")

    until(season_has_the_final)
    expect(host.locator(".season-table tbody tr")).to_have_count(len(party.heats()["standings"]))
    assert problems == []


@pytest.mark.once
@pytest.mark.parametrize(("language", "query"), [("en", ""), ("ko", "layout=lower")])
def test_the_wall_and_the_standings_fit_with_awkward_names(screens, stage, language, query):
    def story():
        party.begin(game="blind-bet", finale=8)
        yield "the wall"
        stage.do("host", "slate", name="standings")
        yield "the standings"

    stage.do("host", "settings", language=language)
    party, faults = Party(stage, 22), []
    for name in (name for pair in looks.AWKWARD_NAMES for name in pair):
        party.join(name)
    page = watch(screens, stage, query=query)
    for picture in pictures(page, stage, story()):
        for size in (FULL_HD,) if query else (FULL_HD, PHONE):
            page.set_viewport_size({"width": size[0], "height": size[1]})
            faults += [f"{picture} at {size}: {f}" for f in looks.faults(page, **LIMITS[size])]
        faults += [] if query else looks.violations(page)
    party.do("close")
    assert faults == []
