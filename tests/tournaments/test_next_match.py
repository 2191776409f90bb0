import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.refusals import Illegal
from showrunner import stages
from showrunner.models import Match
from showrunner.tournaments import calling, editing, rulings
from tests.tournaments.evenings import HOST, ONE_ROUND, draw, refusal, row_of


def at_once(*jobs):
    """Whether each was carried out."""
    gate = threading.Barrier(len(jobs))

    def run(job):
        gate.wait()
        try:
            job()
        except Illegal:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_thirteen_play_twelve_matches_on_one_stage_and_winners_advance(evening, api):
    cup = evening(13)
    rows = [row_of(cup.win()) for _ in range(12)]
    assert (rows[0].red, rows[0].blue, rows[-1].red, rows[-1].blue) == ("P8", "P9", "P1", "P2")
    assert refusal(cup.ask_next()) == "The tournament is over."
    told = api.send("GET", f"stages/{cup.stage.id}/tournament").ok()
    assert (told["champion"], told["next"], told["expected_finish"]) == ("P1", None, None)


def test_a_stage_that_is_busy_refuses_and_a_repeated_id_calls_nothing(evening):
    cup = evening(4)
    first = cup.next(id="tap")
    assert cup.next(id="tap")["match"] == first["match"]
    assert "still on this stage" in refusal(cup.ask_next())
    assert Match.objects.count() == 1


def test_only_a_host_can_call_a_match_or_read_the_bracket(evening, api):
    stage = evening(2).stage
    for method, path in (("POST", "tournament/next"), ("GET", "tournament")):
        api.send(method, f"stages/{stage.id}/{path}", key=stage.keys["red"]).ok(403)


@pytest.mark.parametrize(("tie", "status"), [("2.1", 409), ("9.9", 404), (4, 400), ("4.2", 201)])
def test_a_tie_can_be_called_out_of_turn_if_it_is_ready(evening, tie, status):
    assert evening(4).ask_next(tie=tie).status == status


def test_a_stage_outside_any_tournament_says_so(api, stage):
    assert "not part of" in refusal(api.send("POST", f"stages/{stage.id}/tournament/next"))


def test_the_final_waits_for_the_other_stage(evening):
    cup = evening(4, stages=2)
    cup.next(cup.stages[1])
    cup.win()
    assert "waits for a result" in refusal(cup.ask_next())


def test_an_abandoned_match_is_played_again(evening):
    cup = evening(4)
    cup.next()
    cup.stage.do("host", "start")
    cup.stage.do("host", "abandon")
    assert cup.next()["billing"]["tie"] == "4.1"


def test_a_drawn_match_is_played_again_and_then_cannot_be_reopened(evening):
    cup = evening(4, stages=2, plan=ONE_ROUND)
    draw(cup)
    assert cup.tie("4.1").state == "drawn"
    cup.next(cup.stages[1], tie="4.1")
    assert "stands" in refusal(cup.stage.send("host", "void"))


def test_a_name_corrected_on_stage_stays_corrected(evening):
    cup = evening(3)
    cup.next()
    cup.stage.do("host", "rename", seat="red", name="Mina")
    cup.stage.do("host", "forfeit", seat="blue")
    assert row_of(cup.next()).blue == "Mina"


def test_a_call_that_fails_half_way_leaves_nothing_behind(evening, monkeypatch):
    cup = evening(2)
    with monkeypatch.context() as patch:
        patch.setattr(editing.Edit, "append", lambda *args: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            calling.next_match(cup.stage.id, HOST)
    assert (Match.objects.count(), cup.tie("2.1").state) == (0, "ready")


@pytest.mark.django_db(transaction=True)
def test_stages_that_call_at_once_never_get_the_same_pair(evening):
    cup = evening(8, stages=6)
    done = at_once(*(lambda s=s: calling.next_match(s.id, HOST) for s in cup.stages))
    assert sum(done) == 4
    called = [name for pair in Match.objects.values_list("red", "blue") for name in pair]
    assert sorted(called) == [f"P{n}" for n in range(1, 9)]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("where", ["stage", "page"])
def test_of_a_void_and_the_start_of_the_next_match_only_one_happens(evening, where):
    cup = evening(3, stages=2)
    cup.play()
    cup.next(cup.stages[1])
    voids = {
        "stage": lambda: stages.submit(cup.stage.id, HOST, "void", {}),
        "page": lambda: cup.rule(rulings.void, "4.2"),
    }
    voided, started = at_once(
        voids[where], lambda: stages.submit(cup.stages[1].id, HOST, "start", {})
    )
    assert voided != started
    assert cup.tie("2.1").state == ("playing" if started else "waiting")
