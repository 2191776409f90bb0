"""Matching tonight's guests to the roster."""

import pytest

from showrunner.audience.models import Guest
from showrunner.models import Contestant, Match
from showrunner.roster import guests, likeness, storing
from tests.roster.test_contestants import played
from tests.support.guests import welcome
from tests.tournaments.evenings import HOST, roster


@pytest.fixture
def page(stage):
    return f"/stages/{stage.id}/guests/returning/"


def has_played(stage, name, opponent="Zed"):
    """As heats leave a guest: with results under a contestant who is not on the roster."""
    own = Contestant.objects.create(name=name, on_roster=False)
    Guest.objects.filter(name=name).update(contestant=own)
    Match.objects.filter(id=played(stage, "?", opponent)["match"]).update(red_contestant=own)
    Contestant.objects.filter(name="?").delete()
    return own


def sent(**choices):
    ids = dict(Guest.objects.values_list("name", "id"))
    chosen = {f"is-{ids[name]}": getattr(each, "id", each) for name, each in choices.items()}
    return {"guests": [ids[name] for name in choices], **chosen}


def who():
    return dict(Guest.objects.values_list("name", "contestant__name"))


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("ana  LEE", "Ana Lee", likeness.SAME),
        ("Zoe", "Zoë", likeness.PART),
        ("Ben L.", "Benjamin Lee", likeness.PART),
        ("minjun", "Min-jun", likeness.PART),
        ("민준", "김민준", likeness.PART),
        ("Jonh Smith", "John Smith", likeness.NEAR),
        ("김민즌", "김민준", likeness.NEAR),
        ("A", "Ana", likeness.UNLIKE),
        ("Sam King", "Sam Lee", likeness.UNLIKE),
        ("김민준", "김서연", likeness.UNLIKE),
        ("🦊", "🎲", likeness.UNLIKE),
    ],
)
def test_likeness(one, other, expected):
    assert likeness.likeness(one, other) == likeness.likeness(other, one) == expected


def test_only_a_sure_guess_starts_ticked_and_looking_changes_nothing(console, stage, page):
    people = [("Ana Lee", "Ana"), ("Benjamin Lee", ""), ("Sam King", "Sam"), ("Sam Lee", "Sam")]
    ana, ben, sam, _ = roster(people)
    welcome(stage, "ana", "Ben", "Sam", "Cy")
    stage.do("host", "approve_names")
    welcome(stage, "Not approved")
    rows = console.get(page).context["rows"]
    assert [(row.guest.name, row.choice, row.is_ticked) for row in rows] == [
        ("ana", str(ana.id), True),
        ("Ben", str(ben.id), False),
        ("Sam", str(sam.id), False),
        ("Cy", "new", True),
    ]
    assert set(who().values()) == {None}


def test_one_press_links_merges_and_adds(console, stage, page):
    ana, ben = roster([("Ana Lee", ""), ("Benjamin Lee", "")])
    left = Contestant.objects.create(name="Eve Ray", on_roster=False)
    welcome(stage, "Ana", "Ben", "Cy", "Di", "Eve", "Flo")
    has_played(stage, "Ben")
    di = has_played(stage, "Di")
    choices = sent(Ana=ana, Ben=ben, Cy="new", Di="new", Eve=left)
    assert "5 guests are matched." in console.post(page, choices, follow=True).text
    assert "Nobody was matched." in console.post(page, choices, follow=True).text
    names = ["Ana Lee", "Benjamin Lee", "Cy", "Di", "Eve Ray"]
    assert [each.name for each in storing.roster()] == names
    assert who() == dict(zip(["Ana", "Ben", "Cy", "Di", "Eve", "Flo"], [*names, None], strict=True))
    assert {match.red_contestant for match in Match.objects.all()} == {ben, di}


def test_a_refusal_stores_nothing_and_keeps_the_choices(console, stage, page, monkeypatch):
    ana, bo = roster([("Ana", ""), ("Bo", "")])
    welcome(stage, "One", "Two")
    has_played(stage, "Two", opponent="Bo")
    before = who()
    monkeypatch.setattr(storing, "MOST_CONTESTANTS", 3)
    for choices, reason in (
        (sent(One=ana, Two=ana), "Two guests cannot both be Ana."),
        (sent(One=ana, Two=99999), "have just changed"),
        (sent(One=ana, Two="x"), "Choose who each ticked guest is."),
        (sent(One="new", Two="new"), "at most"),
        (sent(One=ana, Two=bo), "have played each other"),
    ):
        answer = console.post(page, choices)
        assert reason in answer.text
        assert who() == before
    assert {row.choice for row in answer.context["rows"]} == {str(ana.id), str(bo.id)}


def test_adding_guests_makes_no_second_contestant_and_merges_nobody(stage):
    roster([("Ana", "")])
    welcome(stage, "Ana", "Ben", "Cy")
    tonights_ana, ben = has_played(stage, "Ana"), has_played(stage, "Ben")
    Guest.objects.filter(name="Ben").update(name="Benny", name_key="benny")
    assert guests.add(stage.id, HOST) == 2
    assert [each.name for each in storing.roster()] == ["Ana", "Ben", "Cy"]
    linked = dict(Guest.objects.values_list("name", "contestant"))
    assert (linked["Ana"], linked["Benny"]) == (tonights_ana.id, ben.id)
