"""Two entries that are one person."""

import pytest
from django.utils import timezone

from games.refusals import Illegal
from showrunner.audience.models import Guest
from showrunner.heats.models import Entrant, Heats
from showrunner.lib.uploads import path_of
from showrunner.models import Contestant, Entry, Match
from showrunner.roster import merging, references, storing
from showrunner.tournaments.models import Enrolment
from tests.evenings.reading import plain
from tests.overlay.test_words_on_air import words
from tests.roster.test_contestants import played
from tests.support.guests import welcome
from tests.tournaments.evenings import HOST, roster


def person(name):
    return Contestant.objects.get(name=name)


def merge(kept, other):
    return merging.merge(person(kept).id, person(other).id, HOST)


def enter_heats(stage, *people):
    heats = Heats.objects.create(id=people[0].name, stage_id=stage.id, created_at=timezone.now())
    for number, each in enumerate(people):
        Entrant.objects.create(heats=heats, number=number, contestant=each)


def test_a_merge_knows_when_each_kind_of_reference_would_clash():
    """For a new one, say in `merging.GROUPS` what a person can be in only once."""
    seats = {"showrunner.Match.red_contestant", "showrunner.Match.blue_contestant"}
    own_checks = {*seats, "heats.Entrant.contestant"}
    relations = [f for f in Contestant._meta.get_fields(include_hidden=True) if f.is_relation]
    assert {str(each.remote_field) for each in relations} == own_checks | merging.GROUPS.keys()
    assert len(references.every()) == len(relations)


def test_every_reference_and_plate_follows_and_no_chain_changes(api, stage, evening):
    cup = evening([("Ana L", ""), ("Bo", "")])
    cup.win()
    played(stage, "Cy", "Ana L")
    welcome(stage, "ana")
    Guest.objects.update(contestant=person("Ana L"))
    enter_heats(stage, person("Ana L"))
    kept = Contestant.objects.create(name="Ana Lee", on_air="Ana", on_roster=False)
    entries, receipt = list(Entry.objects.values()), stage.audit()["receipt"]

    merge("Ana Lee", "Ana L")

    assert not Contestant.objects.filter(name="Ana L").exists()
    assert sorted(map(str, Match.objects.played_by(kept))) == ["Ana v Bo", "Cy v Ana"]
    for model in (Enrolment, Guest, Entrant):
        assert model.objects.filter(contestant=kept).count() == 1
    assert cup.book.bracket.champion.name == "Ana Lee"
    assert stage.view("house")["seats"]["blue"]["name"] == "Ana"
    assert (list(Entry.objects.values()), stage.audit()["receipt"]) == (entries, receipt)
    assert (person("Ana Lee").on_roster, person("Ana Lee").seed) == (True, 1)


def test_a_match_that_is_being_played_takes_the_kept_name(stage):
    roster([("Benjamin Lee", "Benji")])
    stage.start(red="Ben", blue="Cy")
    merge("Benjamin Lee", "Ben")
    assert "Benji" in words(stage, "house", "plates")


@pytest.mark.parametrize(("own", "kept", "left"), [("", "b", {"b"}), ("a", "a", {"a"})])
def test_the_kept_entry_takes_a_photo_only_if_it_has_none(
    db, settings, tmp_path, django_capture_on_commit_callbacks, own, kept, left
):
    settings.MEDIA_ROOT = tmp_path
    for name, photo in (("Ana", own), ("Anna", "b")):
        Contestant.objects.create(name=name, photo=photo)
        if photo:
            path_of(photo).touch()
    with django_capture_on_commit_callbacks(execute=True):
        merge("Ana", "Anna")
    assert (person("Ana").photo, {path.name for path in tmp_path.iterdir()}) == (kept, left)


def test_two_people_who_were_in_one_place_together_are_not_merged(stage, evening):
    evening([("A", ""), ("B", "")], draw=False)
    played(stage, "C", "D")
    g, h = roster([(name, "") for name in "GH"])
    for guest, each in zip(welcome(stage, "g", "h"), (g, h), strict=True):
        Guest.objects.filter(id=guest.id).update(contestant=each)
    reasons = {"AB": "same tournament", "DC": "played each other"}
    for (one, other), reason in (reasons | {"GH": "both guests", "AA": "somebody else"}).items():
        with pytest.raises(Illegal) as refused:
            merge(one, other)
        assert reason in str(refused.value.message)
    assert Contestant.objects.count() == 6


def test_the_host_chooses_the_other_entry_and_whose_name_stays(console, stage):
    played(stage, "Jonh Smith", "Bo")
    john, _zed = roster([("John Smith", ""), ("Zed", "")])
    wrong = person("Jonh Smith")
    page = console.get(f"/roster/{wrong.id}/merge/").context
    assert page["groups"][0] == ("Similar names", [(str(john.id), "John Smith")])
    pair = console.get(f"/roster/{wrong.id}/merge/", {"other": john.id})["Location"]
    assert "Choose whose name" in console.post(pair, {"keep": "x"}).text
    assert "now under John Smith" in console.post(pair, {"keep": john.id}, follow=True).text
    assert str(Match.objects.get()) == "John Smith v Bo"
    assert console.post(pair, {"keep": john.id}).status_code == 404

    refused = console.get(f"/roster/{john.id}/merge/{person('Bo').id}/").text
    assert "John Smith and Bo have played each other" in plain(refused)


def test_somebody_who_has_only_entered_heats_is_not_forgotten(stage):
    ana, bo = roster([("Ana", ""), ("Bo", "")])
    enter_heats(stage, ana)
    storing.remove([ana.id, bo.id])
    assert list(Contestant.objects.all()) == [ana]
