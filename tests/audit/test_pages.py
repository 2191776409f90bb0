import csv
import io
import re

import pytest
from django.urls import reverse

from showrunner import journal, stages
from showrunner.engine.chain import Event
from showrunner.stages.change import SYSTEM
from tests.support.deals import bet_deal, bid_deal


def rows(response):
    """Each entry's row as its number and its markup."""
    return {
        int(n): row for n, row in re.findall(r'(?s)<tr id="entry-(\d+)"(.*?)</tr>', response.text)
    }


def marked(response, mark):
    return [seq for seq, row in rows(response).items() if f">{mark}<" in row]


def seqs(stage, *kinds):
    return [entry["seq"] for entry in stage.audit()["entries"] if entry["kind"] in kinds]


@pytest.fixture
def match(stage, time):
    """Red wins a showdown of 7 + 9 against 4 + 2, and then folds."""
    match = stage.start(red="Ana", blue="Bo", deal=bet_deal(7, 4, 5, 6), card_seconds=20)["match"]
    stage.do("red", "bet", amount=3)
    stages.submit(stage.id, SYSTEM, "away", {"role": "blue"})
    stages.submit(stage.id, SYSTEM, "back", {"role": "blue"})
    stage.do("blue", "call")
    time.passes(7.25)
    stage.pick(9, 2)
    stage.do("host", "next")
    stage.do("red", "fold")
    stage.do("host", "forfeit", seat="blue", reason="Had to leave")
    return match


@pytest.mark.parametrize("game", ["blind-bet", "blind-bid"])
def test_every_entry_of_a_whole_match_has_its_sentence(stage, get, game):
    match = stage.start(game)["match"]
    stage.play_out()
    page = get("audit", match)
    assert list(rows(page)) == [entry["seq"] for entry in stage.audit()["entries"]]
    assert "An entry of kind" not in page.text
    assert stage.audit()["receipt"] in page.text


def test_the_trail_has_each_taps_device_and_time_left(match, read):
    assert "Ana locks in the 9. Red API 12.750 s" in read("audit", match)


def test_the_trail_says_which_card_was_shown_to_whom(match, read):
    assert "Ana's blind card, the 7, is shown to Bo." in read("audit", match)


def test_the_filters_combine(stage, match, get):
    assert list(rows(get("audit", match, turn=1, seat="red", kind="move"))) == [
        seqs(stage, "bet")[0],
        seqs(stage, "play")[0],
    ]
    assert list(rows(get("audit", match, turn=2, kind="move"))) == seqs(stage, "fold")
    assert list(rows(get("audit", match, seat="blue", kind="connection"))) == seqs(stage, "note")
    assert rows(get("audit", match, seat="red", kind="connection")) == {}
    assert "No entry fits" in get("audit", match, turn="\0", kind="<b>").text


def test_a_move_that_was_taken_back_is_marked(stage, get):
    match = stage.start(deal=bet_deal())["match"]
    stage.do("red", "bet", amount=1)
    stage.do("blue", "bet", amount=3)
    stage.do("host", "take_back")
    stage.do("host", "resume")
    stage.do("blue", "call")
    stage.do("host", "abandon")
    assert marked(get("audit", match), "Taken back") == seqs(stage, "bet")[1:]


def test_each_void_marks_one_more_turn_and_leaves_the_others(stage, get):
    match = stage.start("blind-bid")["match"]
    for card in (1, 2, 3):
        stage.pick(card, card + 1)
        stage.do("host", "next")
    stage.do("host", "void")
    stage.do("host", "void")
    stage.do("host", "resume")
    stage.pick(9, 9)
    stage.do("host", "abandon")
    voided = marked(get("audit", match), "Voided")
    assert [seq in voided for seq in seqs(stage, "deal")] == [False, False, True, True, False]
    assert [seq in voided for seq in seqs(stage, "result")] == [False, False, True, False]
    assert [seq in voided for seq in seqs(stage, "shuffle")] == [False, True, False]


@pytest.mark.parametrize(
    ("role", "cards"), [("red", ["4", "9"]), ("blue", ["7"]), ("house", []), ("broadcast", [])]
)
def test_the_replay_shows_what_that_role_could_see(stage, match, get, role, cards):
    page = get("replay", match, role=role, seq=seqs(stage, "play")[0]).text
    table = page.partition('class="table')[2].partition("headline")[0]
    assert sorted(re.findall(r'aria-label="[^"\d]*(\d+)', table)) == cards


def test_the_replay_says_what_was_on_offer_and_that_the_seat_was_away(stage, match, read):
    away, back = seqs(stage, "note")
    assert "On offer: Call 3 Raise +1" in read("replay", match, role="blue", seq=away)
    assert "was disconnected" in read("replay", match, role="blue", seq=away)
    assert "was disconnected" not in read("replay", match, role="blue", seq=back)
    assert "was disconnected" not in read("replay", match, role="red", seq=away)


@pytest.mark.parametrize(
    "query", [{"role": "table"}, {"role": "x"}, {"seq": "1.5"}, {"seq": "9" * 99}]
)
def test_a_replay_of_no_such_role_or_entry_is_refused(match, get, query):
    assert get("replay", match, **query).status_code == 400


def test_a_replay_goes_on_the_overlay_and_off_it_and_the_receipt_stays(stage, match, console):
    receipt, air = stage.audit()["receipt"], reverse("replay-air", args=[match])
    page = console.post(air, {"role": "red", "seq": 7}, follow=True)
    assert "Take it off the overlay" in page.text
    assert stages.look(stage.id).stage.replay == {"match": match, "seq": 7}
    console.post(air, {"role": "red", "seq": 7, "stop": 1})
    assert stages.look(stage.id).stage.replay is None
    assert stage.audit()["receipt"] == receipt


def test_the_report_has_each_turn_each_incident_and_the_receipt(stage, match, read):
    report = read("report", match)
    assert "Round 1 · Turn 1 7 9 4 2 Ana wins, 16 to 6, and takes the pot of 8." in report
    assert "Round 1 · Turn 2 5 – 6 – Bo takes the pot of 2 by the fold." in report
    assert "The connection to Blue is lost." in report
    assert "Reason: Had to leave" in report
    assert stage.audit()["receipt"] in report


def test_the_report_leaves_a_voided_turn_out_of_the_score(stage, read):
    match = stage.start("blind-bid", "Ana", "Bo", bid_deal(8))["match"]
    stage.pick(2, 1)
    stage.do("host", "void")
    stage.do("host", "resume")
    stage.pick(3, 4)
    stage.do("host", "abandon")
    assert "Round 1 8 3 4 Bo takes the pile" in read("report", match)
    assert "Ana takes the pile" not in read("report", match)


def test_the_json_download_is_the_apis_export(stage, match, get):
    download = get("audit-json", match)
    assert download.json() == stage.audit()
    assert download["Content-Disposition"] == f'attachment; filename="match-{match}.json"'


def test_a_record_that_was_added_to_says_where_and_can_still_be_taken_away(match, get):
    chain = journal.match_chain(match)
    forged = Event("dealer", "ended", {"winner": "blue", "reason": "forfeit", "turn": 2})
    (added,) = journal.append(chain, journal.head_of(chain), [forged], 0)
    assert f"Entry {added.seq} of" in get("audit", match).json()["error"]["message"]
    assert get("audit-json", match).json()["receipt"] == added.hash


def test_names_stay_text_on_the_pages_and_in_the_csv(stage, get):
    match = stage.start("blind-bid", "=1+<b>", "007")["match"]
    stage.pick(5, 3)
    stage.do("host", "abandon")
    assert not any("1+<b>" in get(page, match).text for page in ("audit", "replay", "report"))
    sheet = list(csv.DictReader(io.StringIO(get("audit-csv", match).content.decode("utf-8-sig"))))
    picks = [(r["Name"], r["Card"], r["What happened"]) for r in sheet if r["Kind"] == "play"]
    assert picks == [
        ("'=1+<b>", "5", "'=1+<b> locks in the 5."),
        ("'007", "3", "007 locks in the 3."),
    ]
    assert [row["Hash"] for row in sheet] == [entry["hash"] for entry in stage.audit()["entries"]]


def test_the_stages_trail_has_what_happened_between_matches(stage, match, read, get):
    stage.do("host", "renew", role="house")
    trail = read("stage-audit", stage.id)
    assert "The host renews the key and link of the house overlay. Host host" in trail
    assert "Ana v Bo" in trail
    assert len(get("stage-audit-json", stage.id).json()["entries"]) == 2


@pytest.mark.parametrize(
    "name",
    ["audit", "replay", "report", "audit-json", "audit-csv", "stage-audit", "stage-audit-json"],
)
def test_a_page_of_no_such_match_is_not_found_and_a_guest_must_sign_in(get, console, name):
    assert get(name, "nothing").status_code == 404
    console.logout()
    assert get(name, "nothing").status_code == 302
