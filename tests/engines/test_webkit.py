"""A whole match by clicking, in Safari's engine: the console, two tablets and a guest's phone."""

from contextlib import ExitStack

import pytest

from tests.engines.webkit import display, webkit
from tests.support.servers import Server
from tests.support.waiting import until

pytestmark = [
    pytest.mark.once,
    # Selenium warns of its own call.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),
]

# MiniBrowser's toolbar keeps its window wider than a phone that is held upright.
LAPTOP, IPAD, UPRIGHT_IPAD, PHONE = (1366, 768), (1024, 665), (768, 920), (667, 320)
LONG_NAME = "Maximiliana Wolfeschlegel"
ADDRESS_ON_AIR = """return document.querySelector("#preview iframe")?.contentDocument
  .querySelector(".join .door a")?.innerText"""


@pytest.fixture
def browser(tmp_path):
    """Starts a browser of that size, at that address."""
    with ExitStack() as stack:
        screen = stack.enter_context(display(tmp_path))

        def start(size, url):
            window = stack.enter_context(webkit(tmp_path, screen, size))
            window.open(url)
            return window

        yield start


@pytest.fixture
def server(tmp_path):
    """Of its own, since a sign-in link works once."""
    with Server(tmp_path / "server") as running:
        yield running


def set_up(console):
    """Red is dealt 12, 12, 9, 6 and Blue 1, 10, 7, 4."""
    console.fill("[name=name]", "The final")
    console.press("Make a stage")
    console.live().press("Set up a match")
    console.fill("[name=red]", LONG_NAME)
    console.fill("[name=blue]", "Jun")
    console.press("Blind Bet", "A low-card bonus")
    for clock in "card_seconds", "result_seconds":
        console.fill(f"[name=blind-bet-{clock}]", "")
    console.press("Put it on the stage")
    console.live()


def pair(console, tablet, seat):
    console.press("Show pairing code", within=f".seat-card.{seat}")
    tablet.fill("#code", console.text(f"#invitation-{seat} .short-code"))
    tablet.press("Join")
    return tablet.live()


def test_blind_bet_from_signing_in_to_the_receipt(server, browser):
    console = browser(LAPTOP, server.sign_in_link)
    set_up(console)
    console.press("Pair the tablets")
    red = pair(console, browser(IPAD, f"{server.url}/join"), "red")
    blue = pair(console, browser(UPRIGHT_IPAD, f"{server.url}/join"), "blue")
    console.press("Close", "Join")
    phone = browser(PHONE, f"http://{until(lambda: console.run(ADDRESS_ON_AIR))}")
    phone.fill("#name", "Ana")
    phone.press("Join")
    phone.live().press(LONG_NAME)
    phone.find("[aria-pressed=true]")
    for tablet in red, blue:
        tablet.press("I'm ready")
    console.press("Start the match")

    phone.says("#question", "Who takes it?")
    phone.press(LONG_NAME)
    red.press("Bet 1")
    blue.press("Call 1")
    red.press("Card 2", "Lock in")
    assert [window.faults() for window in (console, red, blue, phone)] == [[]] * 4
    blue.press("Card 1", "Lock in")
    phone.says("#verdict", "Right!")
    console.says("#headline", "takes 14")
    blue.press("Next turn")

    red.press("All-in", "Yes, all-in")
    blue.press("Call", "Yes, all-in")
    red.press("Card 10", "Lock in")
    blue.press("Card 2", "Lock in")
    red.says("#curtain", "You win")
    phone.says("#verdict", "Winner:")
    for window in console, blue:
        window.says("body", red.text(".hash code"))

    assert [window.errors for window in (console, red, blue, phone)] == [[]] * 4
    phone.run("setTimeout(() => planted())")
    until(lambda: phone.errors, what="a planted error to be caught")
