import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from showrunner import stages
from showrunner.models import Contestant
from showrunner.tournaments import loading, rulings, running
from showrunner.tournaments.knockout import trail
from showrunner.tournaments.models import Tournament
from showrunner.web.sockets.frames import Frame
from tests.tournaments.evenings import ONE_ROUND, roster

PLAN = {
    "game": "blind-bet",
    "host_paced": "on",
    "blind-bet-card_seconds": "12.5",
    "blind-bet-rounds": "1",
    "blind-bid-cards": "13",
    "blind-bid-best_of": "1",
}
PAGES = ("", "entrants/", "rounds/2/", "ties/2.1/", "trail/", "export.json")


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def text(response):
    return words(response.content.decode())


def slate(stage, name, page=1):
    stage.do("host", "slate", name=name, page=page)
    return Frame(stages.screen_for(stages.look(stage.id), "house")).regions["slate"]


def test_the_form_sets_up_a_tournament_from_those_who_are_ticked(console, stage):
    ticked = [each.id for each in roster(5)[1:]]
    form = {"name": "Cup", "entrants": ticked, "stages": stage.id, "own_phones": "on", **PLAN}
    assert "About 0 h 25 min" in text(console.post("/tournaments/new/estimate", form))
    page = console.post("/tournaments/new/", form, follow=True)
    assert "The draw is sealed" in text(page)

    made = Tournament.objects.get()
    book = loading.read(made)
    assert [each.name for each in book.entrants] == ["P2", "P3", "P4", "P5"]
    options = {"card_ms": 12500, "result_ms": None, "bet_ms": None, "rounds": 1, "decider": False}
    assert book.plan(4).options["blind-bet"] == options
    assert made.postings.get().own_phones


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"entrants": []}, "you ticked 0"),
        ({"name": "a\N{RIGHT-TO-LEFT OVERRIDE}b"}, "control character"),
        ({"blind-bet-card_seconds": "0"}, "over 0"),
        ({"blind-bet-card_seconds": "nan"}, "Enter a number"),
        ({"blind-bet-rounds": "7"}, "valid choice"),
        ({"stages": "gone"}, "valid choice"),
    ],
)
def test_a_wrong_form_says_why_and_stores_nothing(console, wrong, message):
    form = {"name": "Cup", "entrants": [each.id for each in roster(2)], **PLAN, **wrong}
    assert message in text(console.post("/tournaments/new/", form))
    assert not Tournament.objects.exists()


def test_the_entrants_page_ticks_who_is_entered_and_keeps_the_ticks_of_a_wrong_form(
    console, evening
):
    def ticked(page):
        return [int(id_) for id_ in re.findall(r'name="entrants" value="(\d+)" checked', page.text)]

    cup = evening(3)
    entered = list(Contestant.objects.values_list("id", flat=True))
    latecomer = Contestant.objects.create(name="Latecomer").id
    assert ticked(console.get(f"{cup.url}entrants/")) == entered
    assert ticked(console.post(f"{cup.url}entrants/", {"entrants": [latecomer]})) == [latecomer]
    assert ticked(console.get("/tournaments/new/")) == [*entered, latecomer]
    assert "No stage is free" in text(console.get("/tournaments/new/"))


def test_a_round_is_changed_with_those_after_it(console, evening):
    cup = evening(8)
    page = console.post(f"{cup.url}rounds/4/", {**PLAN, "and_later": "on"}, follow=True)
    assert [cup.book.game(n).name for n in (8, 4, 2)] == ["blind-bid", "blind-bet", "blind-bet"]
    assert text(page).count("Blind Bet, One round") == 2


def test_a_redraw_needs_a_reason(console, evening):
    cup = evening(4)
    form = {"name": "Cup", "entrants": list(Contestant.objects.values_list("id", flat=True))}
    assert "required" in text(console.post(f"{cup.url}entrants/", form))
    console.post(f"{cup.url}entrants/", {**form, "reason": "Wrong list"})
    assert "Reason: Wrong list" in text(console.get(f"{cup.url}trail/"))
    assert console.get(f"{cup.url}export.json").status_code == 409


def test_a_refused_ruling_keeps_the_reason_that_was_typed(console, evening):
    cup = evening(3)
    cup.win(), cup.win()
    page = console.post(f"{cup.url}ties/4.2/", {"do": "void", "reason": "Cards seen"})
    assert "Final has begun" in text(page)
    assert b'value="Cards seen"' in page.content


@pytest.mark.parametrize("do", ["", "correct", "correct:x", "walkover:99", "call:gone", "admit"])
def test_a_ruling_that_makes_no_sense_changes_nothing(console, evening, do):
    cup = evening(2)
    assert b"notice error" in console.post(f"{cup.url}ties/2.1/", {"do": do}).content
    assert cup.tie("2.1").state == "ready"


def test_the_page_is_sent_again_only_when_something_has_happened(console, evening, time):
    cup = evening(2)
    cup.next()
    again = f"{cup.url}?seen={console.get(cup.url).context['seen']}"
    assert console.get(again).status_code == 204
    cup.stage.do("host", "forfeit", seat="red")
    assert "Champion P2" in text(console.get(again))


def test_no_page_shows_the_draw_before_it_is_made(console, evening):
    cup = evening(4, draw=False)
    assert b"tie-box" not in console.get(cup.url).content
    assert console.get(f"{cup.url}ties/4.1/").status_code == 409
    for name in ("bracket", "up_next", "champion"):
        shown = slate(cup.stage, name)
        assert cup.book.shuffles[0].data["commitment"] in shown
        assert "P1" not in shown


def test_every_page_is_for_hosts(client, evening):
    cup = evening(2)
    for path in (*PAGES, "actions/close"):
        assert "sign-in" in client.post(cup.url + path).headers["Location"]
    assert client.post(f"/stages/{cup.stage.id}/tournament/actions/next").status_code == 401


def test_pages_make_as_many_queries_for_128_on_three_stages_as_for_three(console, evening):
    def queries(cup):
        with CaptureQueriesContext(connection) as made:
            assert all(console.get(cup.url + path).status_code == 200 for path in PAGES)
        return len(made)

    small, large = evening(3), evening(128, stages=3)
    for stage in large.stages * 2:
        large.win(stage=stage)
    assert queries(small) == queries(large)


def test_no_frame_of_a_match_in_play_queries_for_the_tournament(evening, django_assert_num_queries):
    cup = evening(2)
    cup.next()
    cup.stage.do("host", "start")
    moment = stages.look(cup.stage.id)
    with django_assert_num_queries(0):
        for role in ("host", "red", "house"):
            Frame(stages.screen_for(moment, role))


def test_the_slates_page_through_a_large_bracket_and_wrap_round(evening):
    stage = evening(32).stage
    pages = [slate(stage, "bracket", page) for page in (1, 2, 3, 4)]
    names = [re.findall(r"P\d+", words(page)) for page in pages]
    assert (len({*names[0], *names[1]}), names[2], names[3]) == (32, [], names[0])


def test_up_next_and_champion_show_what_is_true_when_they_are_cued(evening):
    cup = evening(4)
    assert "Champion" not in slate(cup.stage, "champion")
    cup.win()
    assert re.search(
        r"Semi-final 2 · Blind Bid P2 .*P3 .*Then: Final P1 vs Winner of Semi-final 2",
        words(slate(cup.stage, "up_next")),
    )
    cup.win(), cup.win("blue")
    assert re.search(r"Champion.*P2.*Runner-up.*P1", slate(cup.stage, "champion"), re.S)


def test_a_stage_outside_any_tournament_shows_its_own_name_on_those_slates(stage):
    assert "Main stage" in slate(stage, "bracket")


def test_names_stay_text_everywhere(console, evening):
    cup = evening(3)
    cup.rule(rulings.admit, "4.1", '"><script>%(x)s')
    cup.next()
    shown = [console.get(cup.url + path).content.decode() for path in ("", "ties/4.1/", "trail/")]
    for html in (*shown, slate(cup.stage, "bracket"), slate(cup.stage, "up_next")):
        assert "&lt;script&gt;%(x)s" in html
        assert "<script>" not in html


def test_every_kind_of_entry_has_its_own_sentence_and_is_in_the_export(console, evening):
    cup = evening(3, plan=ONE_ROUND)
    cup.do(running.begin_dry_run), cup.do(running.reset), cup.rule(rulings.admit, "4.1", "Zoë")
    cup.win(), cup.rule(rulings.correct, "4.1", 3), cup.rule(rulings.void, "4.1")
    cup.rule(rulings.walkover, "4.1", None), cup.do(running.release, cup.stage.id)
    cup.do(running.close)
    told = [str(trail.tell(entry)) for entry in cup.book.entries]
    assert told[4:] == [
        "Semi-finals and later rounds: Blind Bet. House rule: Blind Bet, One round. "
        "The host sets the pace.",
        "Stage 1 takes matches, on its own tablets.",
        "The draw is made, and its seeds are opened.",
        "A dry run with bots begins.",
        "The dry run is reset.",
        "Semi-final: Zoë comes late, and takes the bye.",
        "Semi-final 1: P1 and Zoë are called to Stage 1.",
        "Semi-final 1: the winner is corrected to Zoë.",
        "Semi-final 1: the result is voided, and the match is to be played again.",
        "Semi-final 1: neither contestant came, so nobody goes through.",
        "Stage 1 takes no more matches.",
        "The tournament is closed.",
    ]
    assert len(json.loads(console.get(f"{cup.url}export.json").content)["entries"]) == len(told)
