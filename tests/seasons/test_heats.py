"""Evenings of heats, whose guests come back."""

from showrunner.heats import upkeep
from showrunner.models import Contestant
from tests.evenings.reading import close
from tests.heats.parties import Party
from tests.seasons.club import points


def accept_the_suggestions(console, stage):
    page = f"/stages/{stage.id}/guests/returning/"
    rows = [row for row in console.get(page).context["rows"] if row.is_ticked]
    sent = {f"is-{row.guest.id}": row.choice for row in rows}
    return console.post(page, {"guests": [row.guest.id for row in rows], **sent}, follow=True).text


def test_two_evenings_add_up_once_the_guests_are_matched_in_mid_round(console, stage, season, time):
    first = Party(stage, 5)
    first.begin(rounds=2)
    first.do("abandon", table=2)
    first.finish_round()
    first.do("correct", table=1, seat="blue")
    first.next()
    first.finish_round()
    earlier = first.points()
    assert points(season) == earlier
    close(console)
    stage.keys["house"] = stage.do("host", "renew", role="house")["key"]

    second = Party(stage, 5)
    second.begin(rounds=2)
    assert "5 guests are matched." in accept_the_suggestions(console, stage)
    time.passes(1)
    upkeep.run(stage.id)
    second.finish_round()
    second.next()
    stage.do("host", "slate", name="season")
    second.finish_round()
    time.passes(5)
    upkeep.run(stage.id)
    assert Contestant.objects.count() == 5
    expected = {name: earlier[name] + n for name, n in second.points().items()}
    assert points(season, on_air=True) == expected


def test_the_bye_of_a_false_start_counts_for_nothing(stage, season):
    five = Party(stage, 5)
    five.begin()
    five.do("close")
    assert points(season) == {}
