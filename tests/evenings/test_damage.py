"""An evening closes, and its zip opens, whatever is damaged. What is left out is named."""

import pytest

from showrunner import journal
from showrunner.engine.verify import verify
from showrunner.evenings import record
from showrunner.models import Match, Stage
from showrunner.practice import tables
from showrunner.tournaments import loading, running
from tests.evenings.reading import close, download, table
from tests.support.damage import IN_A_MATCH, IN_ANY_CHAIN, damage, damage_match


def exports(files):
    found = [name for name in files if name.endswith(".json")]
    for name in found:
        verify(files[name])
    return found


def test_an_unfinished_match_holds_the_closing_up_only_until_it_is_set_aside(console, stage):
    match = damage_match(stage.start(red="Cy", blue="Di")["match"])
    assert "damaged or missing" in close(console).text
    assert record.everything() == []
    stage.do("host", "set_aside")
    named = "<bdi>Cy</bdi> v <bdi>Di</bdi> was set aside"
    assert named in console.get("/results/close/").text
    assert named in close(console).text

    files = download(console)
    assert table(files, "results.csv", "Match", "Winner", "Remark", "Audit export") == [
        (match, "", "Set aside", "")
    ]
    assert table(files, "left-out.csv", "Name") == [("Cy v Di",)]
    assert exports(files) == [f"stages/{stage.id}.json"]
    assert match.encode() in files[f"stages/{stage.id}.json"]


@pytest.mark.parametrize("how", IN_A_MATCH)
def test_a_finished_match_costs_the_zip_only_its_own_export(console, stage, time, won, how):
    sound = won()
    time.passes(1)
    damaged = damage_match(won("Cy", "Di"), how)
    close(console)
    files = download(console)
    assert table(files, "results.csv", "Winner", "Remark") == [
        ("Ana", "Forfeit"),
        ("Cy", "Damaged"),
    ]
    assert exports(files) == [f"matches/001-Ana-v-Bo-{sound}.json", f"stages/{stage.id}.json"]
    ((file, reason),) = table(files, "left-out.csv", "Audit export", "Reason")
    assert (file, reason[:6]) == (f"matches/002-Cy-v-Di-{damaged}.json", "Entry ")


def test_a_damaged_stage_or_tournament_costs_the_zip_only_its_own(console, evening):
    cup = evening(4)
    match = cup.win()["match"]
    damage(loading.find(cup.id).chain)
    damage(journal.stage_chain(cup.stage.id))
    assert "<bdi>Winter Cup</bdi> is damaged" in console.get("/results/close/").text
    close(console)
    files = download(console)
    assert loading.find(cup.id).closed
    assert exports(files) == [f"matches/001-P1-v-P4-{match}.json"]
    assert table(files, "left-out.csv", "Name") == [("Winter Cup",), ("Stage 1",)]


@pytest.mark.parametrize("what", ["match", "tournament"])
def test_a_damaged_dry_run_is_simply_stopped(console, evening, what):
    cup = evening(4)
    cup.do(running.begin_dry_run)
    match = cup.next()["match"]
    damage(journal.match_chain(match) if what == "match" else loading.find(cup.id).chain)
    assert "Download the zip" in close(console).text
    assert not Match.objects.filter(ended="").exists()


@pytest.mark.parametrize("is_in_use", [True, False])
def test_a_damaged_practice_table_is_simply_closed(console, is_in_use):
    tables.demonstrate("host", tables.between_bots("blind-bet"))
    if not is_in_use:
        tables.clear()
    damage_match(Match.objects.get().id)
    assert "Download the zip" in close(console).text
    assert Stage.objects.get().closed


@pytest.mark.parametrize("how", IN_ANY_CHAIN)
def test_a_damaged_evenings_matches_go_into_the_next(console, time, won, how):
    close(console)
    first = won()
    close(console, 2)
    damage(record.CHAIN, how)
    time.passes(1)
    second = won()
    lost = record.damaged()[0]
    assert f"evening {lost} is damaged" in console.get("/results/close/").text
    assert console.get("/results/").status_code == 200
    assert console.get(f"/results/evenings/{lost}/zip").status_code == 409
    close(console, 3)
    expected = [(first,), (second,)] if lost == 2 else [(second,)]
    assert table(download(console, 3), "results.csv", "Match") == expected
