"""`python -m docs.screenshots.make` takes the docs' screenshots from a real server."""

import io
import re
from pathlib import Path
from random import Random

from PIL import Image

from tests.browser import looks
from tests.browser.chromium import chromium
from tests.browser.screens import Screens
from tests.heats.parties import Party
from tests.rundown.shows import Show
from tests.support.deals import bet_deal, bid_deal
from tests.support.guests import welcome
from tests.support.servers import Server
from tests.support.services import scratch_folder

HERE = Path(__file__).parent
STILL = {"reduced_motion": "reduce", "has_sound": True}
CAMERA = (74, 82, 96, 255)


def shoot(page, name, *, over=None):
    """`over` is the colour that stands in for a camera's picture."""
    taken = looks.at_rest(page).screenshot(omit_background=over is not None)
    picture = Image.open(io.BytesIO(taken)).convert("RGBA")
    if over:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, over), picture)
    picture.convert("RGB").save(HERE / f"{name}.webp", quality=88)


def blind_bet(screens, stage):
    stage.set_up("blind-bet", "Mina", "Jun", bet_deal(9, 4, 3, 10, 6, 6, 12, 7), card_seconds=20)
    console = screens.console(stage, **STILL)
    console.get_by_role("button", name="Pair the tablets").click()
    for row in range(2):
        console.get_by_role("button", name="Show pairing code").nth(row).click()
        console.locator(".qr").nth(row).wait_for()
    shoot(console, "pairing")
    console.keyboard.press("Escape")

    tablet, _ = (screens.tablet(stage, seat, **STILL) for seat in ("red", "blue"))
    overlay = screens.overlay(stage, size=(1600, 900), **STILL)
    stage.do("host", "start")
    for red, blue in ((5, 7), (4, 8), (9, 3)):
        stage.showdown(red, blue)
        stage.do("host", "next")
    stage.do("red", "bet", amount=3)
    stage.do("blue", "bet", amount=5)
    tablet.get_by_role("button", name="Call 5").wait_for()
    shoot(tablet, "tablet")
    stage.do("red", "call")
    stage.do("blue", "play", card=6)
    console.get_by_text("Mina is choosing").wait_for()
    shoot(console, "console")
    stage.do("red", "play", card=2)
    overlay.get_by_text("Mina takes 28").wait_for()
    shoot(overlay, "overlay")

    stage.do("host", "abandon")
    console.goto(f"{stage.path('host')}set-up/")
    shoot(console, "setup")


def blind_bid(screens, stage):
    stage.start("blind-bid", "Mina", "Jun", bid_deal(6, 11, 3, 8, 4, 12, golden=12))
    for red, blue in ((7, 5), (10, 12), (4, 2), (9, 8), (3, 3)):
        stage.pick(red, blue)
        stage.do("host", "next")
    stage.do("red", "play", card=13)
    shoot(screens.overlay(stage, size=(1600, 900), **STILL), "blind-bid")
    lower = screens.overlay(stage, size=(1600, 900), query="layout=lower", **STILL)
    shoot(lower, "lower-third", over=CAMERA)
    cameras = screens.overlay(stage, size=(1600, 900), query="layout=cameras", **STILL)
    shoot(cameras, "cameras", over=CAMERA)


def audience(screens, stage):
    """The Join slate, with a guest's phone beside it."""
    welcome(
        stage, *(f"Table {table}, seat {seat}" for table in range(1, 6) for seat in range(1, 5))
    )
    phone = screens.guest(stage, "Table 6, seat 1", size=(400, 720), **STILL)
    stage.start("blind-bid", "Mina", "Jun")
    phone.get_by_role("button", name="Mina").click()
    phone.get_by_text("Got it.").wait_for()
    stage.do("host", "slate", name="join")
    shoot_both(screens.overlay(stage, **STILL), phone, "audience")


def heats(screens, stage):
    party, random = Party(stage), Random(2)
    for number in range(1, 24):
        party.join(f"Guest {number}")
    phone = screens.guest(stage, "Guest 24", size=(400, 720), **STILL)
    for table in party.begin()["tables"]:
        if {table["red"], table["blue"]} <= party.guests.keys():
            played = party.table(table["table"])
            for _ in range(12):
                played.step(random)
    phone.wait_for_url("**/play/**")
    overlay = screens.overlay(stage, **STILL)
    overlay.locator("#wall .whole b", has_text=re.compile("[1-9]")).nth(12).wait_for()
    shoot_both(overlay, phone, "heats")


def rundown(screens, stage):
    show = Show(stage, preset="party")
    for _ in range(7):
        show.go()
    console = screens.console(stage, **STILL)
    console.frame_locator("#preview iframe").locator("html[data-link=up]").wait_for()
    shoot(console, "rundown")


def shoot_both(overlay, phone, name):
    both = Image.new("RGB", (1696, 720), CAMERA[:3])
    for page, left in (overlay, 0), (phone, 1296):
        both.paste(Image.open(io.BytesIO(looks.at_rest(page).screenshot())), (left, 0))
    both.save(HERE / f"{name}.webp", quality=88)


if __name__ == "__main__":
    with scratch_folder() as folder, Server(folder) as server, chromium() as browser:
        for scene in (blind_bet, blind_bid, audience, heats, rundown):
            with Screens(browser, server) as screens:
                stage = server.api.stage("Main stage")
                stage.do("host", "settings", title="Friday Finals")
                scene(screens, stage)
