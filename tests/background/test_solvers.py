"""A solver that fails is named on the console, and no match waits for it."""

import time
from concurrent.futures import Future
from multiprocessing.context import SpawnProcess
from types import SimpleNamespace

import pytest

from games.contract import Odds
from showrunner.background import solver_jobs
from showrunner.lib.processes import Process
from showrunner.stages import solvers
from tests.support.waiting import until

pytestmark = pytest.mark.django_db(transaction=True)

WARNING = "The bots and the odds are not working as they should"


@pytest.fixture(autouse=True)
def _solvers_of_its_own(monkeypatch):
    monkeypatch.setattr(solvers, "_failed_at", float("-inf"))
    monkeypatch.setattr(solvers, "_bots", Process(0.2, solvers.report_failure, is_essential=True))
    yield
    solvers._bots.stop()


def refuse_to_start(process):
    raise PermissionError("blocked")


def bot_moves(stage, console):
    stage.start("blind-bid", blue={"bot": "easy"}, bot_seconds=0)
    assert WARNING not in console.get(stage.path("host")).text
    solver_jobs.move_bots(stage.id)
    until(lambda: stage.view()["seats"]["blue"]["locked"])
    assert WARNING in console.get(stage.path("host")).text


def test_when_no_process_can_start_the_server_thinks_for_bots_and_hints(
    stage, console, monkeypatch
):
    monkeypatch.setattr(SpawnProcess, "start", refuse_to_start)
    bot_moves(stage, console)
    assert stage.do("red", "hint")["hint"]["card"] in range(1, 14)


def test_so_it_does_when_the_process_never_answers(stage, console):
    stuck = solvers._bots
    stuck._start()
    stuck._pipe.send((time.sleep, (60,)))
    process = stuck._process
    bot_moves(stage, console)
    assert not process.is_alive()


def test_a_bot_that_raises_still_moves(stage, console, monkeypatch):
    broken = Future()
    broken.set_exception(ZeroDivisionError())
    monkeypatch.setattr(solvers, "bot_move", lambda *args, **kwargs: broken)
    bot_moves(stage, console)


def test_odds_that_are_asked_for_during_others_are_worked_out_next(stage, monkeypatch):
    asked = []

    def odds(game, view):
        asked.append(SimpleNamespace(round=view.round, answer=Future()))
        return asked[-1].answer

    monkeypatch.setattr(solvers, "odds", odds)
    stage.start("blind-bid")
    solver_jobs.work_out_odds(stage.id)
    for card in (1, 2):
        stage.pick(card + 1, card)
        stage.do("host", "next")
        solver_jobs.work_out_odds(stage.id)

    asked[0].answer.set_result(Odds(0.5, False))
    until(lambda: len(asked) == 2)
    asked[1].answer.set_result(Odds(0.75, False))
    assert until(lambda: stage.view("broadcast")["win_chance"])["red"] == 0.75
    assert [each.round for each in asked] == [1, 3]
