"""The slate and the members' link."""

from django.test import Client

from showrunner import stages
from showrunner.models import Contestant
from showrunner.seasons import running, upkeep
from showrunner.tournaments.upkeep import REVEAL_MS
from tests.evenings.reading import plain
from tests.overlay.test_words_on_air import words
from tests.seasons import club
from tests.stages.test_queries import TAP, queries_of_a_bid
from tests.tournaments.evenings import roster


def slate(stage):
    upkeep.run()
    return words(stage, "house", "slate")


def members(season, path=""):
    return Client().get(f"/members/{season.key}/{path}", headers={"Accept": "text/html"})


def test_a_result_waits_for_its_reveal_and_then_the_slate_is_redrawn_once(api, stage, season, time):
    stage.do("host", "slate", name="season")
    club.beats(api.stage("Other"), "Ana", "Bo")
    ana = Contestant.objects.get(name="Ana")
    time.passes(REVEAL_MS / 1000 - 0.001)
    assert slate(stage) == "Spring League No results yet"
    assert "Ana" not in members(season).text
    assert members(season, f"{ana.id}/").status_code == 404

    time.passes(0.001)
    assert slate(stage) == "Spring League After 1 evening Points 1 Ana 2 2 Bo 0"
    assert "Ana" in members(season).text
    drawn = stages.look(stage.id).stage.revision
    upkeep.run()
    assert stages.look(stage.id).stage.revision == drawn


def test_a_result_behind_a_slate_waits_until_the_match_is_shown(stage, season, time):
    stage.do("host", "audience")
    stage.start("blind-bid", red="Ana", blue="Bo", cards=9, predict_seconds=None)
    for low in range(1, 9):
        stage.pick(low + 1, low)
        stage.do("host", "next")
    stage.do("host", "slate", name="season")
    stage.pick(1, 9)
    time.passes(60)
    assert "Ana" not in slate(stage) + members(season).text
    stage.do("host", "slate")
    assert "Ana" in members(season).text


def test_the_slate_has_pages_and_shows_who_has_moved(console, stage, season, page, time):
    people = club.members(12)
    club.store_evenings(stage, people, evenings=1, matches_each=60)
    last = list(club.points(season))[-1]
    for _ in range(12):
        club.beats(stage, last, "Newcomer")
    time.passes(5)
    console.post(f"{page}slate", {"stage": stage.id, "page": 1})
    assert f"After 2 evenings Points 1 {last} Up 11" in slate(stage)
    console.post(f"{page}slate", {"stage": stage.id, "page": 2})
    assert slate(stage).endswith("13 Newcomer New 0")
    console.post(f"{page}slate", {"stage": stage.id})
    assert stage.view()["stage"]["slate"] is None


def test_a_tap_behind_the_slate_makes_no_query_for_it_and_it_still_keeps_up(
    api, stage, season, time, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        stage.start("blind-bid")
        stage.do("host", "slate", name="season")
    assert "No results yet" in slate(stage)
    assert queries_of_a_bid(stage, "red", 1, django_capture_on_commit_callbacks) == TAP
    club.beats(api.stage("Other"), "Ana", "Bo")
    time.passes(5)
    assert "1 Ana 2" in slate(stage)


def test_members_see_only_on_air_names_of_the_season_and_can_change_nothing(stage, season, time):
    name = "<i>Mina</i>"
    mina, _bo, outsider = roster([("Kim Min-a", name), ("Robert Hill", "Bo"), ("Outsider", "")])
    club.beats(stage, "Kim Min-a", "Robert Hill")
    time.passes(5)
    for text in (members(season).text, members(season, f"{mina.id}/").text):
        assert "&lt;i&gt;Mina" in text
        assert "Bo" in plain(text)
        for hidden in (name, "Kim", "Robert", "<form", 'href="/seasons', "/matches/"):
            assert hidden not in text
    assert members(season, f"{outsider.id}/").status_code == 404
    assert Client().post(f"/members/{season.key}/").status_code == 405


def test_a_renewed_link_stops_working(console, season, page):
    assert members(season).status_code == 200
    shown = console.post(f"{page}link", follow=True).text
    renewed = running.find(season.id)
    assert "This link has been replaced." in members(season).text
    assert (members(renewed).status_code, f"/members/{renewed.key}/" in shown) == (200, True)
