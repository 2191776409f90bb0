import pytest

from games.refusals import Illegal, Refusal
from showrunner import stages
from showrunner.background import health, heartbeat, sweep, tasks
from showrunner.models import Access, Contestant, Match, Stage
from showrunner.stages import pairing
from showrunner.tournaments import rulings, running, upkeep
from showrunner.web import access
from tests.tournaments.evenings import ONE_ROUND, draw, keep_up, setup_of


def pair(stage, role="red"):
    """Gives a function that says whether this device still has the seat."""
    stage.do("host", "invite", role=role)
    link = Access.objects.get(stage_id=stage.id, role=role).link
    cookies = {access.SEAT_COOKIE: pairing.take_seat(link, "Phone").cookie}

    def is_seated():
        try:
            return bool(access.seat(stage.id, role, cookies))
        except Refusal:
            return False

    return is_seated


def after(time, seconds):
    """As after a restart, which forgets what has been redrawn."""
    time.passes(seconds)
    upkeep._redrawn_for.clear()
    keep_up()


def test_a_stages_tablets_stay_paired_from_match_to_match(evening, time):
    cup = evening(4)
    tablet = pair(cup.stage)
    cup.win()
    after(time, 60)
    cup.next()
    assert tablet()


def test_a_phone_sees_the_final_screen_and_then_loses_its_seat(evening, time):
    cup = evening(4, own_phones=True)
    cup.next()
    phone = pair(cup.stage)
    after(time, 60)
    cup.stage.do("host", "forfeit", seat="red")
    after(time, 19)
    assert phone()
    after(time, 1)
    assert not phone()

    next_phone = pair(cup.stage)
    after(time, 60)
    cup.next()
    assert next_phone()


@pytest.mark.parametrize("then", ["next", "friendly", "rematch"])
def test_a_phone_never_sees_the_match_after_its_own(evening, time, then):
    cup = evening(4, own_phones=True)
    cup.next()
    phone = pair(cup.stage, "blue")
    cup.stage.do("host", "forfeit", seat="red")
    {
        "next": cup.next,
        "friendly": cup.stage.set_up,
        "rematch": lambda: cup.stage.do("host", "rematch"),
    }[then]()
    assert not phone()
    later_phone = pair(cup.stage)
    after(time, 60)
    assert later_phone()


@pytest.mark.parametrize("wait", [5, 60])
def test_a_phone_paired_after_the_match_keeps_its_seat_for_a_friendly(evening, time, wait):
    cup = evening(4, own_phones=True)
    cup.next()
    leaver = pair(cup.stage, "blue")
    cup.stage.do("host", "forfeit", seat="red")
    after(time, wait)
    newcomer = pair(cup.stage)
    after(time, 60)
    cup.stage.set_up()
    assert (newcomer(), leaver()) == (True, False)


def test_a_code_from_the_last_match_keeps_no_seat_for_the_next(evening, time):
    cup = evening(4, own_phones=True)
    cup.next()
    link = Access.objects.get(stage_id=cup.stage.id, role="red").link
    cup.stage.do("host", "forfeit", seat="red")
    pairing.take_seat(link, "Phone")
    cup.next()
    assert Access.objects.get(stage_id=cup.stage.id, role="red").device == ""


def test_a_phone_paired_again_after_a_draw_sees_no_other_match(evening, time):
    cup = evening(2, own_phones=True, plan=ONE_ROUND)
    draw(cup)
    phone = pair(cup.stage)
    cup.stage.set_up()
    assert not phone()


def test_a_phone_that_played_a_reopened_match_loses_its_seat(evening, time):
    cup = evening(4, own_phones=True)
    cup.play()
    phone = pair(cup.stage)
    cup.stage.do("host", "void")
    time.passes(1)
    cup.stage.do("host", "forfeit", seat="red")
    after(time, 20)
    assert not phone()


def test_phones_keep_their_seats_for_the_replay_of_a_draw(evening, time):
    cup = evening(2, own_phones=True, plan=ONE_ROUND)
    phone = pair(cup.stage)
    draw(cup)
    after(time, 60)
    cup.next()
    assert phone()


def test_a_result_reaches_the_other_stage_once_its_cards_have_been_shown(evening, time):
    cup = evening(4, stages=2)
    cup.next()
    keep_up()
    other = Stage.objects.filter(id=cup.stages[1].id).values_list("version", flat=True)
    version = other.get()
    cup.stage.do("host", "forfeit", seat="red")
    versions = []
    for seconds in (3, 1, 60):
        time.passes(seconds)
        keep_up()
        versions.append(other.get() - version)
    assert versions == [0, 1, 1]


def test_a_late_or_repeated_task_gives_no_result_away(evening, time):
    cup = evening(4, stages=2)
    cup.next()
    cup.stage.do("host", "forfeit", seat="red")
    version = cup.stages[1].view()["version"]
    time.passes(3)
    tasks.tournament_upkeep(cup.stage.id)
    assert cup.stages[1].view()["version"] == version


@pytest.fixture
def sweeps(monkeypatch, time):
    """Gives a function that sweeps half a second later, and returns the stages sent for upkeep."""
    monkeypatch.setattr(heartbeat, "is_listening", lambda: True)
    sweeper, sent = sweep.Sweep(has_worker=False), []
    monkeypatch.setattr(sweeper, "_send", lambda task, args, *_, **__: sent.append((task, *args)))

    def once():
        sent.clear()
        time.passes(sweep.UPKEEP_MS / 1000)
        sweeper.once()
        return [stage_id for task, stage_id in sent if task is tasks.tournament_upkeep]

    return once


def test_stages_whose_upkeep_is_never_done_do_not_starve_the_others(evening, sweeps):
    cup = evening(2, stages=sweep.UPKEEP_STAGES + 2)
    assert {*sweeps(), *sweeps()} == {stage.id for stage in cup.stages}


def test_the_sweep_sends_upkeep_until_a_worker_has_done_it_and_then_none(evening, sweeps):
    assert sweeps() == []
    cup = evening(4)
    assert sweeps() == sweeps() == [cup.stage.id]
    tasks.tournament_upkeep(cup.stage.id)
    assert sweeps() == []
    cup.next()
    assert sweeps() == [cup.stage.id]


def test_many_stages_get_their_upkeep_a_few_at_a_time(evening, sweeps):
    cup = evening(16, stages=6)
    first = sweeps()
    for stage_id in first:
        tasks.tournament_upkeep(stage_id)
    assert len(first) == 4
    assert sorted(first + sweeps()) == sorted(stage.id for stage in cup.stages)


def test_with_no_worker_the_sweep_calls_a_dry_run_s_match_itself(evening, sweeps, monkeypatch):
    monkeypatch.setattr(health, "worker_is_alive", lambda: False)
    cup = evening(4)
    cup.do(running.begin_dry_run)
    assert sweeps() == []
    assert setup_of(cup.stage.view()).purpose == "practice"


def test_a_dry_run_s_stage_with_nothing_to_call_needs_no_task(evening, time):
    cup = evening(2, stages=2)
    cup.do(running.begin_dry_run)
    for _ in range(3):
        tasks.tournament_upkeep(cup.stage.id)
    tasks.tournament_upkeep(cup.stages[1].id)
    assert Match.objects.count() == 1
    assert upkeep.stages_due() == []


def test_a_lobby_is_withdrawn_when_another_stage_voids_what_it_rests_on(evening, time):
    cup = evening(3, stages=2)
    cup.play()
    cup.next(cup.stages[1])
    cup.stage.do("host", "void")
    after(time, 0)
    assert stages.look(cup.stages[1].id).record.match.outcome.reason == "abandoned"


def test_a_dry_run_starts_bots_on_every_stage_and_a_reset_loses_only_their_results(evening, time):
    cup = evening(8, stages=2, own_phones=True)
    cup.stage.do("host", "settings", title="Winter Cup", accent="#3fd0c9")
    tablet, slots = pair(cup.stage), cup.book.slots
    cup.do(running.begin_dry_run)
    after(time, 0)
    for stage in cup.stages:
        setup = setup_of(stage.view())
        assert (setup.purpose, setup.options["host_paced"]) == ("practice", False)
        assert all(each.bot for each in setup.contestants)
    cup.stage.do("host", "forfeit", seat="red")
    cup.rule(rulings.walkover, "8.4", None)
    after(time, 30)
    assert [cup.tie(f"8.{n}").state for n in (1, 2, 3)] == ["played", "playing", "playing"]

    cup.do(running.reset)
    after(time, 30)
    assert not Match.objects.filter(ended="").exists()
    assert {tie.state for tie in cup.book.bracket.ties} == {"ready", "waiting"}
    assert (cup.book.slots, Contestant.objects.count(), tablet()) == (slots, 8, True)
    assert Stage.objects.get(id=cup.stage.id).accent == "#3fd0c9"
    assert setup_of(cup.next()).purpose == "match"


def test_real_results_can_be_neither_dry_run_over_nor_reset(evening):
    cup = evening(4)
    cup.win()
    with pytest.raises(Illegal, match="has begun"):
        cup.do(running.begin_dry_run)
    with pytest.raises(Illegal, match="Only a dry run"):
        cup.do(running.reset)
