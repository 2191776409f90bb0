"""The ways in, with a real browser's cookies and a nervous finger."""

from urllib.parse import urlsplit

from tests.browser import tablets
from tests.browser.screens import PHONE, SIDEWAYS_PHONE, TABLET, live

# Whether each of two presses would be sent. Neither is, so that the page stays.
PRESS_TWICE = """(button) => {
  const sent = [];
  addEventListener("submit", (event) => {
    sent.push(!event.defaultPrevented);
    event.preventDefault();
  });
  button.click();
  button.click();
  return sent;
}"""


def test_a_double_press_is_sent_once_and_every_door_leads_back_to_the_seat(screens, server):
    stage = server.api.stage()
    tablet = screens.open(screens.device(reduced_motion="reduce"), stage.links["red"])
    assert tablets.key(tablet, "Take this seat").evaluate(PRESS_TWICE) == [True, False]
    tablet.reload()
    tablets.key(tablet, "Take this seat").click()
    seat = live(tablet).url

    for door in (urlsplit(stage.links["red"]).path, "/"):
        tablet.goto(door)
        assert live(tablet).url == seat
    tablet.goto("/join")
    assert tablets.faults_at(tablet, [TABLET, PHONE, SIDEWAYS_PHONE]) == []
    tablet.get_by_role("link", name="Red seat").click()
    assert live(tablet).url == seat
