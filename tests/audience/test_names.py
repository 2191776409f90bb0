"""The host is in charge of names."""

import re

import pytest

from showrunner.models import Contestant
from showrunner.web.audience import hosting
from tests.audience.phones import on_air, phone_of
from tests.support.guests import Guest, listed, welcome


@pytest.fixture
def page(stage):
    return f"{stage.path('host')}guests/"


def everywhere(stage):
    """All that the room can read of the guests."""
    seen = str(stage.view("house")["audience"])
    for slate in ("join", "leaderboard", "audience_champion"):
        stage.do("host", "slate", name=slate)
        seen += on_air(stage, "slate") + on_air(stage, "prompter", "host")
    return seen


def scorer(stage, name):
    (guest,) = welcome(stage, name)
    stage.start("blind-bid", predict_seconds=None)
    guest.says("red")
    stage.pick(2, 1)
    return guest


def names_in(response):
    return re.findall(r'<bdi id="name-\w+">(.*?)<', response.text)


def test_a_removed_guest_leaves_every_screen_with_their_answers_and_key(stage, console, page):
    rude = scorer(stage, "Rude")
    assert everywhere(stage).count("Rude") == 6
    assert "Removed" in console.post(f"{page}actions/remove_guest", {"guest": rude.id}).text
    assert "Rude" not in everywhere(stage)
    assert stage.view()["audience"]["split"] == {"red": 0, "blue": 0, "tie": 0}
    assert (stage.send("Rude", "predict").status, phone_of(rude).status_code) == (401, 401)
    assert stage.send("host", "remove_guest", guest=rude.id).status == 404
    assert Guest(stage, "Rude").points == 0


def test_one_press_renames_a_guest_who_keeps_their_points(stage, console, page):
    rude, squatter = scorer(stage, "Rude"), Guest(stage, "guest 1")
    row = console.post(f"{page}actions/rename_guest", {"guest": rude.id, "name": ""})
    assert (names_in(row), rude.points) == (["Guest 2"], 100)
    assert "Rude" not in everywhere(stage)
    assert stage.send("host", "rename_guest", guest=squatter.id, name="GUEST 2").status == 409
    assert stage.send("host", "rename_guest", guest=squatter.id, name="x" * 41).status == 400


def test_a_guest_of_another_stage_is_not_this_ones_to_change(api, stage):
    (elsewhere,) = welcome(api.stage(), "Ana")
    for type_ in ("remove_guest", "rename_guest", "approve_guest"):
        assert stage.send("host", type_, guest=elsewhere.id).status == 404


def test_a_name_that_waits_for_approval_is_on_no_screen_but_its_own(stage):
    stage.do("host", "approve_names")
    waiting = scorer(stage, "Unheard")
    assert "Unheard" not in everywhere(stage)
    assert "Guest 1" in everywhere(stage)
    assert "1 to approve" in on_air(stage, "audience", "host")
    assert "Unheard" in phone_of(waiting).text
    stage.do("host", "approve_guest", guest=waiting.id)
    assert everywhere(stage).count("Unheard") == 6


def test_approving_all_leaves_out_a_name_that_the_host_has_not_seen(stage, console, page):
    stage.do("host", "approve_names")
    welcome(stage, "Ana", "Ben")
    approve_all = re.search(
        r'hx-post="(actions/approve_guests.*?)"', console.get(f"{page}?show=waiting").text
    )[1]
    Guest(stage, "Late")
    console.post(page + approve_all)
    assert [each["approved"] for each in listed(stage)["guests"]] == [True, True, False]


def test_the_page_lists_the_latest_adds_arrivals_and_finds_the_rest(
    stage, console, page, monkeypatch
):
    monkeypatch.setattr(hosting, "AT_ONCE", 2)
    welcome(stage, "Ana", "Ben", "Cy")
    first = console.get(page)
    poll = page + re.search('hx-get="(arrivals.*?)"', first.text)[1].replace("&amp;", "&")
    assert (names_in(first), console.get(poll).status_code) == (["Ben", "Cy"], 204)
    Guest(stage, "Dee")
    assert names_in(console.get(poll)) == ["Dee"]
    assert names_in(console.get(f"{page}?q=AN")) == ["Ana"]
    assert console.get(f"{page}?after=x&show=%00&q=%00").status_code == 200


def test_one_press_adds_the_approved_guests_to_the_roster_once(stage, console, page):
    Contestant.objects.create(name="Benjamin Lee", on_air="Ben")
    ana, _ben = welcome(stage, "Ana", "ben")
    stage.do("host", "approve_names")
    Guest(stage, "Waiting")
    assert "1 guest joins the roster." in console.post(f"{page}roster", follow=True).text
    stage.do("host", "rename_guest", guest=ana.id, name="Annie")
    assert "Nobody is new" in console.post(f"{page}roster", follow=True).text
    assert [each.name for each in Contestant.objects.roster()] == ["Benjamin Lee", "Ana"]
    stage.set_up(red="Ana")
    assert ana.send("red").status == 409


def test_the_wifi_is_on_the_join_slate_and_on_no_phone(stage, console, page):
    (ana,) = welcome(stage, "Ana")
    assert "name too" in console.post(page, {"password": "swordfish"}).text
    console.post(page, {"name": "Hall", "password": "swordfish"})
    stage.do("host", "slate", name="join")
    assert "Hall Password swordfish" in on_air(stage, "slate")
    assert "swordfish" not in phone_of(ana).text + str(ana.view())
