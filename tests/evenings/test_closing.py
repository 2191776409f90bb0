import pytest

from showrunner.engine.verify import verify
from showrunner.evenings import record
from showrunner.lib.spreadsheets import as_text
from showrunner.models import Access, Contestant, Match, Stage
from showrunner.practice import tables
from showrunner.stages import photos
from showrunner.tournaments import loading, rulings, running
from tests.console.samples import plain
from tests.evenings.reading import close, download, table
from tests.support.deals import bet_deal
from tests.tournaments.evenings import HOST


def ways_in():
    return set(Access.objects.values_list("key", "link"))


def test_the_zip_holds_each_real_result_with_an_export_that_verifies(console, stage, won):
    won(deal=bet_deal())
    stage.start(red="김민준", blue="Zoë")
    view = stage.play_out()
    close(console)
    files = download(console)

    export = f"matches/001-김민준-v-Zoë-{view['match']}.json"
    assert set(files) == {"results.csv", export, f"stages/{stage.id}.json"}
    seats = view["seats"]
    assert table(files, "results.csv", "Winner", "Red's score", "Blue's score", "Audit export") == [
        (seats[view["winner"]]["name"], *(str(seats[s]["chips"]) for s in ("red", "blue")), export)
    ]
    ((receipt,),) = table(files, "results.csv", "Receipt")
    assert receipt == stage.audit()["receipt"]
    verify(files[export], receipt)
    verify(files[f"stages/{stage.id}.json"])


def test_names_stay_text_in_the_sheet_and_are_harmless_as_file_names(console, time, won):
    first = won("=1+1", '../..\\C:"x"?')
    time.passes(1)
    second = won("🦊", "𠀀" * 80)
    close(console)
    files = download(console)
    assert [name for name in files if name.startswith("matches/")] == [
        f"matches/001-1-1-v-C-x-{first}.json",
        f"matches/002-_-v-{'𠀀' * 24}-{second}.json",
    ]
    assert table(files, "results.csv", "Red", "Blue")[0] == ("'=1+1", '../..\\C:"x"?')
    disposition = console.get("/results/evenings/1/zip")["Content-Disposition"]
    assert disposition.startswith('attachment; filename="showrunner-2027-01-1')


def test_a_tournament_is_closed_and_reported_as_it_was_ruled(console, evening, time):
    cup = evening(3)
    cup.win("red")
    cup.rule(rulings.void, "4.2")
    time.passes(1)
    cup.win("blue")
    cup.rule(rulings.walkover, "2.1", cup.number("P1"))
    close(console)
    files = download(console)

    p1, p2, p3 = map(as_text, ("P1", "P2", "P3"))
    assert loading.find(cup.id).closed
    assert table(files, "results.csv", "Tournament", "Winner", "Remark") == [
        ("Winter Cup", "", "Voided"),
        ("Winter Cup", p3, "Forfeit"),
        ("Winter Cup", p3, "Walkover"),
    ]
    assert table(files, "brackets.csv", "Red", "Blue", "Winner", "Remark") == [
        (p1, "", p1, "Bye"),
        (p2, p3, p3, ""),
        (p1, p3, p3, "Walkover"),
    ]
    verify(files[f"tournaments/Winter-Cup-{cup.id}.json"])


def test_the_host_is_warned_of_a_tournament_that_would_be_cut_short(console, evening):
    evening(4).win()
    assert "<bdi>Winter Cup</bdi> is not over" in console.get("/results/close/").text


def test_a_dry_run_is_stopped_and_its_tournament_kept_for_another_evening(console, evening):
    cup = evening(4)
    cup.do(running.begin_dry_run)
    cup.next()
    close(console)
    tournament = loading.find(cup.id)
    assert (tournament.closed, tournament.is_dry_run) == (False, False)
    assert list(download(console)) == ["results.csv"]
    assert cup.win()["purpose"] == "match"


def test_practice_is_stopped_but_only_if_the_evening_does_close(console, stage):
    tables.open_to_guests()
    guest = tables.Guest("guest", "127.0.0.1", tables.guests_key())
    tables.seat_guest(guest, tables.against_the_bot("blind-bet", "easy"), "Safari")
    demonstration = tables.demonstrate("host", tables.between_bots("blind-bet"))
    stage.start()
    close(console)
    assert (tables.guests_key(), Match.objects.filter(ended="").count()) == (guest.key, 3)

    stage.do("host", "abandon")
    close(console)
    assert (tables.guests_key(), Match.objects.filter(ended="").count()) == ("", 0)
    assert not Access.objects.filter(key=demonstration).exists()
    assert table(download(console), "results.csv", "Stage") == [("Main stage",)]


def test_every_link_stops_working_and_the_stage_is_ready_for_the_next_evening(
    console, client, stage, won
):
    won()
    stage.do("host", "settings", title="Friday")
    before = ways_in()
    close(console)
    assert not before & ways_in()
    for role in ("red", "blue", "house", "broadcast"):
        assert stage.api.send("GET", f"stages/{stage.id}", key=stage.keys[role]).status == 401
        assert client.get(stage.path(role)).status_code in (401, 404)
    kept = Stage.objects.get(id=stage.id)
    assert (kept.title, kept.slate) == ("Friday", "standby")
    assert stage.start()["phase"] == "betting"


@pytest.mark.parametrize("phase", ["set_up", "start"])
def test_it_is_refused_while_a_match_is_unfinished_and_changes_nothing(
    console, stage, evening, phase
):
    cup = evening(2)
    cup.win()
    getattr(stage, phase)()
    before = ways_in()
    assert "A match is still on Main stage." in close(console).text
    assert (ways_in(), record.everything(), loading.find(cup.id).closed) == (before, [], False)


def test_closing_twice_closes_one_evening(console, won):
    won()
    close(console)
    after = ways_in()
    assert "Download the zip" in close(console).text
    assert (len(record.everything()), ways_in()) == (1, after)
    assert close(console, 3).status_code == 404


def test_each_evening_has_its_own_matches_and_its_zip_never_changes(console, stage, time, won):
    first = won()
    close(console)
    zipped = console.get("/results/evenings/1/zip").getvalue()
    time.passes(-3600)  # the laptop's clock was put right
    second = won()
    close(console, 2)
    matches = [table(download(console, n), "results.csv", "Match") for n in (1, 2)]
    assert matches == [[(first,)], [(second,)]]
    assert console.get("/results/evenings/1/zip").getvalue() == zipped


def test_a_closed_evenings_last_match_cannot_be_reopened(console, stage):
    stage.start("blind-bid", cards=9)
    stage.play_out()
    close(console)
    assert "the evening is closed" in stage.send("host", "void").ok(409)["error"]["message"]


def test_photos_are_deleted_only_when_the_host_asks(console, stage):
    ana = Contestant.objects.create(name="Ana")
    photos.set_photo(ana.id, HOST, plain())
    assert "Delete the photos" in close(console).text
    assert Contestant.objects.get().photo
    assert "Delete the photos" not in console.post("/results/evenings/1/photos", follow=True).text
    assert not Contestant.objects.get().photo
