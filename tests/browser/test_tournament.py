"""An evening, as its host runs it."""

import pytest
from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.screens import PHONE
from tests.browser.tablets import seated

AWKWARD = [name for pair in looks.AWKWARD_NAMES for name in pair]


@pytest.fixture
def host(screens):
    return screens.laptop(reduced_motion="reduce").new_page()


def import_roster(host, names):
    host.goto("/roster/")
    rows = "\n".join(f"{name};{seed}" for seed, name in enumerate(names, 1))
    sheet = {"name": "sign-up.csv", "mimeType": "text/csv", "buffer": f"Name;Seed\n{rows}".encode()}
    host.get_by_label("CSV or xlsx file").set_input_files(sheet)
    host.get_by_role("button", name="Preview the file").click()
    confirm = host.get_by_role("button", name=f"Import {len(names)} contestants")
    confirm.wait_for()
    for choice in host.get_by_label("Replace everyone").all():
        choice.check()
    confirm.click()
    expect(host.locator("#contestants tbody tr")).to_have_count(len(names))
    host.get_by_role("link", name="Start a tournament").click()


def set_up(host, stage, game, *ticks):
    host.get_by_label("Name", exact=True).fill("Winter Cup")
    host.get_by_role("radio", name=game).check()
    # The server is shared, so other tests' stages are offered too.
    host.locator("[name=stages]").first.uncheck()
    host.locator(f"[name=stages][value='{stage.id}']").check()
    for label in ticks:
        host.get_by_label(label).check()
    host.get_by_role("button", name="Set up the tournament").click()
    host.get_by_role("button", name="Make the draw").click()
    host.wait_for_selector(".tree")


def rule(host, button, reason):
    host.get_by_label("Reason").fill(reason)
    host.get_by_role("button", name=button).click()
    host.locator("#confirm-yes").click()
    host.wait_for_selector(".tree")


def call_next(stage):
    return stage.api.send("POST", f"stages/{stage.id}/tournament/next")


def play(stage, winner):
    """A Blind Bet that the cards decide, after the loser has been left with one chip."""
    loser = "blue" if winner == "red" else "red"
    view = stage.do(stage.do("host", "start")["to_act"], "fold")
    while view["phase"] != "finished":
        if spare := view["seats"][loser]["chips"] - 1:
            stage.do("host", "adjust", seat=winner, amount=spare)
            stage.do("host", "resume")
        stage.do("host", "next")
        for seat, best in ((winner, max), (loser, min)):
            cards = (move["card"] for move in stage.view(seat)["legal"])
            view = stage.do(seat, "play", card=best(cards))
        if view["host_paced"]:
            view = stage.do("host", "reveal_cards")


def cue(stage, overlay, name, shows):
    stage.do("host", "slate", name=name)
    expect(overlay.locator("#slate").locator(shows).first).to_be_visible()


def test_a_roster_of_thirteen_is_run_to_a_champion_with_a_no_show_and_a_void(screens, stage, host):
    import_roster(host, [f"Player {letter}" for letter in "ABCDEFGHIJKLM"])
    set_up(host, stage, "Blind Bet")
    tablet = looks.hurry(screens.tablet(stage, "red", reduced_motion="reduce"))
    overlay = looks.hurry(screens.overlay(stage, reduced_motion="reduce"))
    console = looks.hurry(screens.console(stage, reduced_motion="reduce"))

    console.get_by_role("button", name="Next match").click()
    for screen in (tablet, overlay):
        expect(screen.locator("body")).to_contain_text("Player H")
    host.goto(console.get_by_role("link", name="A no-show").get_attribute("href"))
    rule(host, "Player H did not come", "Went home")

    console.get_by_role("button", name="Next match").click()
    expect(tablet.locator("body")).to_contain_text("Player D")
    play(stage, "red")
    call_next(stage).ok(201)
    host.locator("a.tie-box.played").click()
    rule(host, "Void the result", "A card was seen")
    expect(host.locator("a.tie-box.voided")).to_contain_text("Player D")

    # Nobody needs to watch the next eleven, and pages that do would slow them down.
    for page in (console, tablet, overlay):
        page.goto("about:blank")
    play(stage, "blue")
    for _ in range(10):
        call_next(stage).ok(201)
        play(stage, "blue")

    expect(host.locator(".figures")).to_contain_text("12 / 12")
    expect(host.locator(".figures .champion")).to_have_text("Player K")
    for page in (console, overlay):
        page.go_back()
    console.get_by_role("button", name="Show the champion").click()
    expect(overlay.locator(".crowning h2")).to_have_text("Player K")
    host.get_by_role("link", name="Audit trail").click()
    for line in ("Player I wins by walkover. Reason: Went home", "again. Reason: A card was seen"):
        expect(host.locator("table")).to_contain_text(line)


def test_a_face_off_with_every_house_rule_is_billed_and_played_on_one_phone(screens, stage, host):
    stage.do("host", "settings", title="The Grand Winter Cup of the Riverside Club")
    import_roster(host, [f"Player {n}" for n in range(9)])
    host.get_by_role("radio", name="Blind Bid").check()
    host.get_by_label("Cards", exact=True).select_option("9")
    host.get_by_label("Best of").select_option("3")
    set_up(host, stage, "Blind Bid", "Face-off")
    assert call_next(stage).ok(201)["options"]["bid_seconds"] is None
    phone = seated(screens, stage, "table", size=PHONE)
    overlay = looks.hurry(screens.overlay(stage, size=(1920, 1080), reduced_motion="reduce"))
    stage.do("host", "start")
    expect(phone.locator(".pick")).to_have_count(2 * 9)
    expect(overlay.get_by_text("House rules · Nine cards · Best of 3 · Face-off")).to_be_visible()
    assert looks.faults(overlay, least_px=28, margin=0.05) == []
    stage.do("host", "abandon")


def test_a_dry_run_plays_itself_to_a_champion_and_is_reset(stage, host):
    import_roster(host, ["Mina", "Jun"])
    set_up(host, stage, "Blind Bid")
    host.get_by_role("button", name="Dry run with bots").click()
    expect(host.locator(".figures .champion")).to_be_visible(timeout=90_000)
    assert stage.view()["purpose"] == "practice"
    host.get_by_role("button", name="Reset the dry run").click()
    expect(host.locator(".figures")).to_contain_text("0 / 1")


def test_pages_and_slates_are_accessible_and_hold_sixteen_awkward_names(screens, stage, host):
    import_roster(host, [f"{name} {n}" for n in range(4) for name in AWKWARD])
    expect(host.get_by_text("it would end near")).to_be_visible()
    assert looks.violations(host) == []
    set_up(host, stage, "Blind Bid", "Play for third place")
    host.locator("a.tie-box.ready").nth(3).click()
    assert looks.violations(host) == []
    rule(host, "Neither came", "Storm")
    assert looks.violations(host) == []
    host.goto(f"{host.url}trail/")
    assert looks.violations(host) == []

    stage.do("host", "audience")  # for the latecomers' code
    overlay = looks.hurry(screens.overlay(stage, size=(1920, 1080), reduced_motion="reduce"))
    for name, shows in (("up_next", ".pairing"), ("bracket", ".walkover"), ("champion", ".medal")):
        while name == "champion" and call_next(stage).status == 201:
            stage.do("host", "forfeit", seat="red")
        cue(stage, overlay, name, shows)
        assert looks.faults(overlay, least_px=28, margin=0.05) == []
