"""A party from a clicker, and every picture that directing adds, in Chromium."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.screens import PHONE, live
from tests.browser.tablets import lock_in
from tests.browser.test_overlay_layout import (
    FULL_HD,
    LIMITS,
    colours,
    picture_of,
    pictures,
    watch,
)
from tests.heats.parties import Party
from tests.rundown.shows import Show, slide
from tests.support import deals
from tests.support.waiting import until

STILL = {"reduced_motion": "reduce"}
SLOW = {"timeout": 30_000}


def click(host, label):
    """Page Down, once the large button says this and will take a press."""
    expect(host.locator("#go")).to_contain_text(label, **SLOW)
    expect(host.locator("#go")).to_have_css("pointer-events", "auto")
    host.keyboard.press("PageDown")


def test_a_party_goes_from_join_to_champion_with_page_down_as_the_hosts_only_input(screens, stage):
    host = screens.open(screens.laptop(**STILL), f"/stages/{stage.id}/rundown/")
    host.get_by_role("form", name="A party").get_by_role("button").click()
    host.get_by_role("link", name="Back to the console").click()
    looks.hurry(live(host))
    overlay = looks.hurry(screens.overlay(stage, **STILL))

    click(host, "Join")
    link = f"http://{overlay.locator('.join .door a').inner_text()}"
    phones = [screens.guest(stage, name, link=link, **STILL) for name in ("Ana", "Ben")]
    party = Party(stage)
    party.join("Cy"), party.join("Di")
    expect(host.frame_locator("#preview iframe").locator(".arrivals li")).to_have_count(4)

    click(host, "Lesson: Blind Bid")
    for step in range(1, 8):
        click(host, f"step {step} of 9")
    live(phones[0]).locator(".answers .red.key:enabled").tap()
    expect(overlay.locator("#answered")).to_contain_text("1 guest")
    click(host, "step 8 of 9")
    expect(phones[0].locator("#verdict")).to_contain_text("Right!")
    assert looks.faults(host) + looks.violations(host) + looks.faults(phones[0]) == []

    click(host, "Heats: Blind Bid")
    for number in 1, 2, 3:
        click(host, f"Start round {number}")
        for phone in phones:
            expect(phone.locator("#bill")).to_contain_text(f"round {number}", **SLOW)
        lose_to_the_phones(party)

    for label in ("Top 2 to the stage", "The finale or tournament", "Next match"):
        click(host, label)
    click(host, "Start the match")
    cy = party.named("Cy")
    until(lambda: stage.view()["phase"] == "choosing")
    cy.says("red")
    by_seat = {side["name"]: seat for seat, side in stage.view()["seats"].items()}
    for phone, name in zip(phones, ("Ana", "Ben"), strict=True):
        phone.wait_for_url(f"**/play/{stage.id}/**")
        lock_in(looks.hurry(live(phone)), 9 if by_seat[name] == "red" else 1)
    click(host, "Reveal the cards")
    click(host, "Next turn")
    until(lambda: stage.view()["round"] == 2)
    stage.do("host", "forfeit", seat=by_seat["Ben"])

    click(host, "Audience champion")
    expect(overlay.locator("#slate")).to_contain_text("Cy")
    click(host, "Champion")
    expect(overlay.locator(".laurel")).to_contain_text("Ana")
    expect(host.locator("#go")).to_have_text("See the results")


def lose_to_the_phones(party):
    """Ana wins her match, and Ben his unless it is against her."""
    heats = party.heats()
    names = {row["guest"]: row["name"] for row in heats["standings"]}
    for table in heats["tables"]:
        loser = max(("red", "blue"), key=lambda seat, table=table: names[table[seat]])
        party.do("forfeit", table=table["table"], seat=loser)


def test_a_clickers_other_keys_go_back_and_blank_even_with_a_dialog_in_the_way(screens, stage):
    match = {"kind": "match", "game": "blind-bet", "red": "Mina", "blue": "Jun"}
    Show(stage, slide("One"), slide("Two"), match)
    host, overlay = screens.console(stage, **STILL), screens.overlay(stage, **STILL)
    click(host, "One")
    expect(host.locator("#go:not([data-new])")).to_contain_text("Two")
    host.keyboard.press("ArrowRight")
    expect(host.locator("#step-back:enabled:not([data-new])")).to_be_visible()
    expect(overlay.locator("#slate")).to_have_text("Two")
    host.keyboard.press("PageUp")
    expect(overlay.locator("#slate")).to_have_text("One")
    host.keyboard.press(".")
    expect(overlay.locator(".canvas")).to_be_hidden()

    host.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    host.locator("#health").scroll_into_view_if_needed()
    expect(host.locator("#faults").get_by_text("Overlay blank")).to_be_in_viewport()
    host.locator("#cue-3").click()
    click(host, "Pair the tablets")
    expect(host.locator("#pairing")).to_be_visible()
    until(lambda: host.keyboard.press("PageDown") or host.locator("#pairing").is_hidden())


def upload(screens, stage, path, button, fields=()):
    Image.new("RGB", (900, 500), "teal").save(file := BytesIO(), "PNG")
    page = screens.open(screens.laptop(), f"/stages/{stage.id}/{path}")
    form = page.locator("form", has=page.get_by_role("button", name=button, exact=True))
    picture = {"name": "a.png", "mimeType": "image/png", "buffer": file.getvalue()}
    form.locator("[type=file]").set_input_files(picture)
    for name, text in dict(fields).items():
        form.locator(f"[name={name}]").fill(text)
    with page.expect_navigation():
        form.get_by_role("button", name=button, exact=True).click()
    page.close()


def directed(stage, names):
    """The stage has a sponsor, and a slide with a picture."""
    stage.do("host", "settings", title=names[1])
    yield "a sponsor"
    stage.do("host", "name_strap", name=names[0], line=names[1])
    yield "a name strap"
    stage.do("host", "go")
    yield "a slide with a picture"
    stage.do("host", "audience")
    stage.do("host", "slate", name="slide", title=" ".join(names)[:80], lines=[names[0] * 2] * 6)
    yield "a full slide"
    for game, pages in ("blind-bet", (1, 4, 5, 7)), ("blind-bid", (5, 7, 9)):
        for page in pages:
            stage.do("host", "slate", name="lesson", game=game, page=page)
            yield f"{game}'s lesson, step {page}"
    stage.do("host", "audience", on=False)
    stage.do("host", "slate")

    stage.set_up("blind-bet", *names, deals.bet_deal(4, 12, 9, 3))
    stage.do("host", "bill_match", played_for=" ".join(names)[:80])
    yield "a billed match"
    stage.do("host", "start")
    stage.do("red", "bet", amount=5)
    stage.do("blue", "fold")
    stage.do("host", "instant_replay")
    yield "an instant replay"
    stage.do("host", "next")
    stage.do("red", "bet", amount=stage.view()["seats"]["blue"]["chips"])
    stage.do("blue", "call")
    stage.do("host", "name_strap", name=names[0], line=names[1])
    yield "all-in to stay alive, with a name strap"
    stage.do("host", "name_strap")
    stage.do("host", "abandon")

    stage.start("blind-bid", *names, deals.bid_deal(13, 12, 11, 10, 9, golden=13), best_of=3)
    for card in range(2, 7):
        stage.pick(card, card - 1)
        stage.do("host", "next")
    stage.pick(7, 7)
    yield "cannot be caught"
    stage.do("host", "finish_early")
    yield "finished early"
    stage.do("host", "abandon")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_new_picture_fits_every_layout(screens, stage, language):
    names = looks.AWKWARD_NAMES[0]
    upload(screens, stage, "branding/", "Upload the sponsor’s")
    upload(screens, stage, "rundown/new/slide/", "Save", {"title": names[0], "lines": names[1]})
    stage.do("host", "settings", language=language)
    layouts = [(name, FULL_HD) for name in ("full", "lower", "cameras", "score")]
    pages = {
        (name, size): watch(screens, stage, query=f"layout={name}", size=size)
        for name, size in (*layouts, ("full", PHONE))
    }
    faults = []
    for picture in directed(stage, names):
        for (name, size), page in pages.items():
            for _current in pictures(page, stage, [picture]):
                faults += [
                    f"{picture}, {name} {size}: {f}" for f in looks.faults(page, **LIMITS[size])
                ]
    assert not faults, "\n".join(faults)


def test_the_cameras_windows_and_all_but_the_score_are_transparent(screens, stage):
    clear = {(0, 0, 0, 0)}
    stage.start("blind-bet")
    cameras = picture_of(watch(screens, stage, query="layout=cameras", size=FULL_HD))
    for left in 96, 1376:
        assert colours(cameras.crop((left + 1, 241, left + 447, 751))) == clear
    assert {cameras.getpixel(at)[3] for at in ((20, 20), (560, 500), (960, 800))} == {255}
    score = picture_of(watch(screens, stage, query="layout=score", size=FULL_HD))
    assert score.getbbox()[2:] <= (700, 300)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_commentator_follows_the_match_and_the_new_pages_fit(screens, stage, language):
    stage.do("host", "settings", language=language)
    Show(stage, preset="party")
    stage.start("blind-bet", *looks.AWKWARD_NAMES[0], deals.bet_deal(4, 12))
    booth = screens.open(screens.laptop(**STILL), f"{stage.links['broadcast']}commentator/")
    looks.hurry(live(booth))
    stage.do("red", "fold")
    expect(booth.locator("#turns li")).to_have_count(1)
    faults = looks.faults(booth, scrolls=True) + looks.violations(booth)
    stage.do("host", "mark_recording")
    for path in ("rundown/", "rundown/new/heats/", "chapters/"):
        booth.goto(f"/stages/{stage.id}/{path}")
        faults += looks.faults(booth, scrolls=True) + looks.violations(booth)
    host = screens.console(stage, **STILL)
    host.keyboard.press("g")
    expect(host.locator("#graphics form")).to_have_count(3)
    assert faults + looks.faults(host) + looks.violations(host) == []
