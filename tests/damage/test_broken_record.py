"""A stored match that cannot be played again stays the trouble of that match alone."""

import pytest
from django.contrib.auth.models import User
from django.db import connection

from showrunner import accounts, journal, stages
from showrunner.background import heartbeat, solver_jobs
from showrunner.background.heartbeat import Heartbeat
from showrunner.background.sweep import Sweep
from showrunner.engine.verify import verify
from showrunner.models import Access, Contestant, Entry, Match, Stage
from showrunner.practice import tables
from showrunner.stages import outages, pairing, photos
from showrunner.web.sockets.frames import TEMPLATES, Frame
from tests.console.samples import plain
from tests.support import damage as ways
from tests.support.damage import IN_A_MATCH, IN_ANY_CHAIN, damage, damage_match
from tests.tournaments.evenings import HOST

PAGE = {"Accept": "text/html"}


def rows_of(match):
    with connection.cursor() as cursor:
        chain = journal.match_chain(match)
        cursor.execute(
            "SELECT seq, hash, length(text) FROM showrunner_entry WHERE chain = %s", [chain]
        )
        return sorted(cursor.fetchall())


def last_note(stage):
    return journal.latest(journal.stage_chain(stage.id), 1)[0].data


def message(answer, status=409):
    return answer.ok(status)["error"]["message"]


def test_a_record_that_breaks_the_rules_is_named_and_holds_up_no_other_stage(api, stage, console):
    match = damage_match(stage.start("blind-bid")["match"], ways.against_the_rules)

    seq = Stage.objects.get().length
    words = f"Entry {seq} of this match's record does not follow the rules."
    for answer in (
        api.send("GET", f"stages/{stage.id}"),
        api.send("GET", f"matches/{match}/audit"),
        stage.send("blue", "play", card=1),
        stage.send("blue", "hint"),
        stage.send("host", "rematch"),
        stage.send("host", "close"),
    ):
        assert message(answer) == words
    assert console.get(f"/matches/{match}/").json()["error"]["message"] == words

    assert console.get("/").status_code == 200
    assert api.stage().start()["paused"] is False


@pytest.mark.parametrize("is_finished", [False, True])
@pytest.mark.parametrize("how", IN_A_MATCH)
def test_it_is_set_aside_on_the_stages_record_and_the_tablets_play_on(
    stage, console, how, is_finished
):
    pairing.take_seat(Access.objects.get(role="red").link, "Safari")
    match = stage.start("blind-bid", "Ana", "Bo", bid_seconds=20)["match"]
    stage.do("red", "play", card=3)
    if is_finished:
        stage.do("host", "forfeit", seat="blue")
    damage_match(match, how)
    ways_in, damaged = list(Access.objects.order_by("id").values()), rows_of(match)

    remedy = f'href="/damaged/matches/{match}/"'
    for path in (stage.path("host"), f"/matches/{match}/", "/results/close/"):
        assert remedy in console.get(path, headers=PAGE).text, path
    assert "Entry" in message(stage.send("host", "rematch"))

    assert stage.do("host", "set_aside", reason="Bad disk")["match"] is None
    note = last_note(stage)
    assert (note["event"], note["by"], note["about"]["match"]) == ("set_aside", "host", match)
    assert note["about"]["reason"] == "Bad disk"
    assert f"sets aside match {match}, Ana v Bo" in console.get(f"/stages/{stage.id}/trail").text
    verify(console.get(f"/stages/{stage.id}/trail.json").content)
    assert rows_of(match) == damaged
    assert Match.objects.get().winner == ("red" if is_finished else "")
    assert Stage.objects.get().deadline is None
    for path in ("/", "/results/", f"/stages/{stage.id}/settings"):
        assert ">Set aside<" in console.get(path).text, path
    assert "can be replayed" in message(stage.send("host", "replay", match=match))

    stage.start("blind-bid")
    assert stage.pick(5, 3)["ended"] is None
    assert list(Access.objects.order_by("id").values()) == ways_in


def test_the_console_leads_to_a_page_that_sets_it_aside_once(stage, console):
    page = f"/damaged/matches/{damage_match(stage.start()['match'])}/"
    assert "The match has no winner." in (shown := console.get(page).text)
    assert ">Set it aside</button>" in shown
    for _ in range(2):
        assert "This match is set aside" in console.post(page, follow=True).text
    notes = journal.latest(journal.stage_chain(stage.id))
    assert [note.data["event"] for note in notes] == ["set_aside", "created"]
    assert "Set up a match" in console.get(stage.path("host")).text


def test_abandoning_it_sets_it_aside(stage):
    damage_match(stage.start()["match"])
    stage.do("host", "abandon", reason="Stuck")
    assert Match.objects.get().is_set_aside
    assert last_note(stage)["about"]["reason"] == "Stuck"


def test_only_a_host_sets_aside_and_only_a_damaged_match_of_that_stage(api, stage, console):
    assert message(stage.send("host", "set_aside")) == "There is no match on this stage."
    match = stage.start()["match"]
    for _ in ("playing", "ended"):
        assert "is sound" in message(stage.send("host", "set_aside"))
        assert "Set it aside" not in console.get(f"/damaged/matches/{match}/").text
        assert console.post(f"/damaged/matches/{match}/").status_code == 409
        stage.send("host", "abandon")
    damage_match(match)
    for role in ("red", "house"):
        assert stage.send(role, "set_aside").status == 403
        assert stage.send(role, "abandon").status == 403
    assert api.stage().send("host", "set_aside", match=match).status == 404
    assert stage.send("host", "set_aside", match=7).status == 400
    assert not Match.objects.get().is_set_aside


def test_an_earlier_match_is_set_aside_and_the_one_being_played_is_left_alone(stage):
    stage.start()
    earlier = stage.do("host", "forfeit", seat="red")["match"]
    stage.start()
    stage.do("host", "replay", match=earlier)
    damage_match(earlier)
    assert not stages.screen_for(stages.look(stage.id), "house").replay
    assert "damaged" in message(stage.send("host", "replay", match=earlier))
    head = Stage.objects.get().head

    assert stage.do("host", "set_aside", match=earlier)["phase"] == "betting"
    assert (Stage.objects.get().head, last_note(stage)["about"]["match"]) == (head, earlier)


def test_rubbish_that_turns_up_in_mid_match_can_be_set_aside(
    stage, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        match = stage.start("blind-bid")["match"]
    ways.rubbish_added(Entry.objects.filter(chain=journal.match_chain(match)).order_by("seq"))
    assert "damaged" in message(stage.send("red", "play", card=1))
    assert stages.look(stage.id).damage
    stage.do("host", "set_aside")
    assert stage.start()["ended"] is None


def test_its_screens_stand_by_and_the_host_can_still_work_the_stage(stage, client):
    stage.start("blind-bid")
    damage_match(stage.do("red", "play", card=3)["match"])
    assert stage.do("host", "slate", name="break")["stage"]["slate"] == "break"
    assert client.get(stage.path("house")).status_code == 200
    for role in TEMPLATES:
        shown = "".join(Frame(stages.screen_for(stages.look(stage.id), role)).regions.values())
        assert ("damaged" in shown) == (role == "host")


@pytest.mark.parametrize("way", ["turn off", "sign out", "password"])
def test_every_console_is_still_checked(api, console, way):
    first, second = api.stage(), api.stage()
    damage_match(first.start()["match"])
    damage_match(second.start()["match"], ways.against_the_rules)
    api.stage()
    accounts.named("Kim")
    passwords = dict.fromkeys(["new_password1", "new_password2"], "a long new one 7")
    path = {
        "turn off": f"/hosts/{User.objects.get(username='Kim').id}/turn-off",
        "sign out": "/sign-out/",
        "password": "/hosts/password",
    }[way]
    assert console.post(path, passwords).status_code == 302
    assert [stage.epochs.get("host") for stage in Stage.objects.all()] == [1, 1, 1]


def test_a_match_of_a_game_that_is_gone_is_still_listed(stage, console):
    damage_match(stage.start()["match"])
    Match.objects.update(game="old-maid")
    for path in ("/", "/results/", f"/stages/{stage.id}/settings"):
        assert "old-maid" in console.get(path).text, path


def test_photos_are_still_deleted(stage):
    match = stage.start(red="Ana")["match"]
    photos.set_photo(Contestant.objects.get(name="Ana").id, HOST, plain())
    damage_match(match)
    photos.delete_all(HOST)
    assert (Contestant.objects.get(name="Ana").photo, Stage.objects.get().seat_photos) == ("", {})


@pytest.mark.parametrize("how", [ways.not_json, ways.rubbish_added])
def test_its_deadline_is_logged_once_and_other_clocks_run(
    api, stage, time, caplog, monkeypatch, how
):
    monkeypatch.setattr(heartbeat, "is_listening", lambda: True)
    bot = {"name": "Bot", "bot": "easy"}
    damage_match(stage.start("blind-bid", blue=bot, bid_seconds=5)["match"], how)
    sound = api.stage()
    version = sound.start("blind-bid", bid_seconds=5)["version"]
    time.passes(6)
    for _ in range(4):
        Sweep(has_worker=False).once()
        solver_jobs.work_out_odds(stage.id)
    assert Stage.objects.get(id=sound.id).version > version
    assert [(line.levelname, line.exc_info) for line in caplog.records] == [("WARNING", None)]


def test_an_outage_still_pauses_the_other_stages(api, stage, time, monkeypatch):
    damage_match(stage.start("blind-bid", bid_seconds=20)["match"])
    sound = api.stage()
    sound.start("blind-bid", bid_seconds=20)
    monkeypatch.setattr(outages, "_seen", time.ms)
    time.passes(10)
    monkeypatch.setattr(heartbeat, "_turned_at", time.ms)
    Heartbeat(is_server=True).once()
    assert sound.view()["pause_cause"] == "overdue"


def test_a_practice_table_is_dealt_again_and_taken_back(db):
    tables.open_to_guests()
    guest = tables.Guest("guest", "127.0.0.1", tables.guests_key())
    for _ in range(2):
        seat = tables.seat_guest(guest, tables.against_the_bot("blind-bet", "easy"), "Safari")
        damage_match(Stage.objects.get(id=seat.stage_id).match_id)
    tables.close_to_guests()
    assert [match.is_set_aside for match in Match.objects.all()] == [True, True]


@pytest.mark.parametrize("how", IN_ANY_CHAIN)
def test_a_damaged_entry_of_the_stages_own_stops_nothing_and_is_named(stage, console, how):
    stage.do("host", "blank", on=False)
    damage(journal.stage_chain(stage.id), how)
    stage.do("host", "slate", name="standby", id="a")
    assert stage.start()["ended"] is None
    trail = console.get(f"/stages/{stage.id}/trail").text
    assert f"Entry {1 if how is ways.first_gone else 2} of this record is damaged" in trail
    assert "calls up a slate" in trail
