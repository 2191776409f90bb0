"""The host's pages, the CSV and the finale."""

import csv
import io

from django.db import connection
from django.test.utils import CaptureQueriesContext

from showrunner.models import Contestant
from showrunner.tournaments import loading
from showrunner.tournaments.models import Tournament
from tests.evenings.reading import close, plain
from tests.seasons import club
from tests.seasons.club import beats


def person(name):
    return Contestant.objects.get(name=name)


def test_a_contestants_page_has_their_results_newest_first_and_each_opponent(
    console, stage, page, time
):
    for winner, loser in (("Ana", "Bo"), ("Ana", "Cy"), ("Cy", "Bo"), ("Cy", "Ana")):
        beats(stage, winner, loser)
        time.passes(60)
    text = plain(console.get(f"{page}{person('Ana').id}/").text.replace("<", " <"))
    row = "Blind Bet · Forfeit · Trail"
    assert f"Tonight Points: 4 Loss Cy {row} Win Cy {row} Win Bo {row}" in text
    assert "Cy 1 0 1 Bo 1 0 0" in text


def test_the_csv_has_each_evening_and_keeps_names_as_text(console, stage, page):
    beats(stage, "=1+1", "김민준")
    close(console)
    beats(stage, "김민준", "Bo")
    sheet = console.get(f"{page}standings.csv").content.decode("utf-8-sig")
    headings, *rows = csv.reader(io.StringIO(sheet))
    assert (headings[-2][:11], headings[-1]) == ("Evening 1: ", "Tonight")
    assert rows == [
        ["1", "'=1+1", "'=1+1", "2", "1", "1", "0", "0", "0", "2", ""],
        ["2", "김민준", "김민준", "2", "2", "1", "0", "1", "0", "0", "2"],
        ["3", "Bo", "Bo", "0", "1", "0", "0", "1", "0", "", "0"],
    ]


def test_a_guest_who_was_not_matched_is_pointed_out_and_merged(console, stage, season, page):
    beats(stage, "Ana", "Bo")
    close(console)
    beats(stage, "Second Ana", "Bo")
    Contestant.objects.filter(name="Second Ana").update(name="ana")
    ((one, other),) = console.get(page).context["namesakes"]
    console.post(f"/roster/{one.id}/merge/{other.id}/", {"keep": person("Ana").id})
    assert (club.points(season), console.get(page).context["namesakes"]) == (
        {"Ana": 4, "Bo": 0},
        [],
    )


def test_the_finale_is_seeded_by_the_standings_and_scores_nothing(console, stage, season, page):
    for winner, wins in (("Di", 1), ("Cy", 1), ("Bo", 2), ("Ana", 3)):
        for _ in range(wins):
            beats(stage, winner, "Zed")
    before = club.points(season)
    assert "Place 3 is shared" in console.get(f"{page}finale/", {"top": 3}).text
    assert console.get(f"{page}finale/", {"top": "many"}).status_code == 400
    shown = console.get(f"{page}finale/", {"top": 2}).context
    assert shown["form"].initial["entrants"] == [person("Ana").id, person("Bo").id]

    sent = {f.html_name: f.value() for f in (*shown["form"], *shown["plan"]) if f.value()}
    assert (
        "you ticked 1" in console.post(f"{page}finale/", sent | {"entrants": person("Bo").id}).text
    )
    console.post(f"{page}finale/", sent | {"entrants": [person("Di").id, person("Bo").id]})
    finale = Tournament.objects.get(name="Spring League finale")
    assert [(e.name, e.seed) for e in loading.read(finale).entrants] == [("Bo", 1), ("Di", 2)]
    stage.api.send("POST", f"stages/{stage.id}/tournament/next", {}).ok(201)
    stage.do("host", "start")
    stage.do("host", "forfeit", seat="red")
    assert club.points(season) == before
    assert "· Finale" in console.get(f"{page}{person('Di').id}/").text


def test_ten_thousand_matches_add_no_query_to_any_page(console, stage, season, page):
    def queries():
        stage.do("host", "slate", name="season")
        found = {}
        for path in (
            *("/seasons/", page, f"{page}settings/", f"{page}finale/", f"{page}standings.csv"),
            *(f"{page}{people[0].id}/", members, f"{members}{people[0].id}/", stage.path("house")),
        ):
            with CaptureQueriesContext(connection) as captured:
                assert console.get(path).status_code == 200
            found[path] = len(captured)
        return found

    people, members = club.members(3), f"/members/{season.key}/"
    club.store_evenings(stage, people, evenings=1, matches_each=10)
    few = queries()
    club.store_evenings(stage, people + club.members(60), evenings=20, matches_each=500)
    assert queries() == few
    assert console.get(page).context["view"].results[10_000:]
