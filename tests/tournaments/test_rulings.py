import pytest

from games.refusals import Illegal, Malformed, Stale
from showrunner.models import Contestant
from showrunner.tournaments import rulings
from showrunner.tournaments.knockout import trail
from tests.tournaments.evenings import finish, refusal


def test_a_no_show_withdraws_the_lobby_and_the_opponent_goes_through(evening):
    cup = evening(4, third_place=True)
    cup.next()
    cup.rule(rulings.walkover, "4.1", cup.number("P1"), "Missed the bus")
    assert cup.stage.view()["phase"] == "finished"
    cup.win()
    assert cup.names("2.1") == ["P4", "P2"]
    assert (cup.tie("2.2").state, cup.book.bracket.podium[2].name) == ("bye", "P3")

    (entry,) = (each for each in cup.book.entries if each.kind == "walkover")
    assert entry.data["by"] == "host"
    assert str(trail.tell(entry)) == "Semi-final 1: P4 wins by walkover. Reason: Missed the bus"


def test_when_neither_comes_the_next_opponent_has_a_bye(evening):
    cup = evening(4)
    cup.rule(rulings.walkover, "4.1", None)
    cup.win("blue")
    assert cup.book.bracket.champion.name == "P3"


def test_a_walkover_is_refused_in_play_after_a_result_and_for_a_stranger(evening):
    cup = evening(4)
    cup.next()
    with pytest.raises(Stale):
        cup.rule(rulings.walkover, "4.1", cup.number("P2"))
    assert cup.stage.view()["phase"] == "lobby"
    cup.stage.do("host", "start")
    with pytest.raises(Illegal, match="forfeit"):
        cup.rule(rulings.walkover, "4.1", cup.number("P1"))
    cup.stage.do("host", "forfeit", seat="red")
    with pytest.raises(Illegal, match="next to be played"):
        cup.rule(rulings.walkover, "4.1", cup.number("P4"))


def test_a_no_show_who_turns_up_plays_once_the_walkover_is_voided(evening):
    cup = evening(2)
    cup.rule(rulings.walkover, "2.1", 0)
    cup.rule(rulings.void, "2.1")
    cup.win()
    assert cup.book.bracket.champion.name == "P1"


def test_a_void_on_the_stage_takes_the_winner_out_of_the_next_round(evening):
    cup = evening(3)
    cup.play("blue")
    assert cup.names("2.1") == ["P1", "P3"]
    cup.stage.do("host", "void")
    assert (cup.tie("4.2").state, cup.names("2.1")) == ("playing", ["P1", None])
    finish(cup.stage, "blue")
    assert cup.names("2.1") == ["P1", "P3"]


def test_a_void_on_the_stage_is_refused_once_the_next_match_has_begun(evening):
    cup = evening(3, stages=2)
    cup.play()
    cup.next(cup.stages[1])
    cup.stages[1].do("host", "start")
    assert "next match has begun" in refusal(cup.stage.send("host", "void"))


def test_a_lobby_cannot_start_on_a_result_that_was_voided_on_another_stage(evening):
    cup = evening(3, stages=2)
    cup.play()
    cup.next(cup.stages[1])
    cup.stage.do("host", "void")
    assert "voided" in refusal(cup.stages[1].send("host", "start"))


def test_a_result_voided_after_its_stage_moved_on_is_played_again(evening):
    cup = evening(3)
    voided = cup.win()["match"]
    cup.next()
    cup.rule(rulings.void, "4.2", "Cards seen")
    assert cup.stage.view()["phase"] == "finished"
    overruled = {t.attempt.match_id for t in cup.book.bracket.ties if t.state == "voided"}
    assert overruled == {voided}
    assert cup.win("blue")["billing"]["tie"] == "4.2"
    assert cup.names("2.1") == ["P1", "P3"]


def test_a_correction_swaps_winner_and_loser_and_the_stage_cannot_undo_it(evening):
    cup = evening(4, third_place=True)
    cup.play()
    with pytest.raises(Illegal, match="already the winner"):
        cup.rule(rulings.correct, "4.1", cup.number("P1"))
    cup.rule(rulings.correct, "4.1", cup.number("P4"), "Seats were swapped")
    assert (cup.names("2.1")[0], cup.names("2.2")[0]) == ("P4", "P1")
    assert "stands" in refusal(cup.stage.send("host", "void"))


@pytest.mark.parametrize("ruling", [(rulings.void, "4.1"), (rulings.correct, "4.1", 3)])
def test_a_ruling_is_refused_with_the_match_that_rests_on_it(evening, ruling):
    cup = evening(4, third_place=True)
    cup.win(), cup.win(), cup.next()
    cup.stage.do("host", "start")
    length = len(cup.book.entries)
    with pytest.raises(Illegal, match="Third place has begun"):
        cup.rule(*ruling)
    assert len(cup.book.entries) == length
    cup.stage.do("host", "abandon")
    cup.rule(*ruling)
    assert "P1" not in cup.names("2.1")


def test_a_result_is_held_by_a_match_that_began_beyond_a_walkover(evening):
    cup = evening(5)
    cup.win(tie="8.2")
    cup.rule(rulings.walkover, "4.1", cup.number("P1"))
    cup.win(), cup.win()
    with pytest.raises(Illegal, match="Final has begun"):
        cup.rule(rulings.void, "8.2")


def test_a_match_with_no_result_cannot_be_voided_or_corrected(evening):
    cup = evening(3)
    for key in ("4.1", "4.2", "2.1"):
        with pytest.raises(Illegal, match="no result"):
            cup.rule(rulings.void, key)
        with pytest.raises(Illegal, match="no winner"):
            cup.rule(rulings.correct, key, 0)


def test_a_latecomer_takes_a_bye_even_from_the_lobby_of_the_next_round(evening):
    cup = evening(3)
    cup.win(), cup.next()
    cup.rule(rulings.admit, "4.1", " Zoë ")
    assert cup.win("blue")["billing"]["tie"] == "4.1"
    assert cup.names("2.1") == ["Zoë", "P2"]
    assert Contestant.objects.filter(name="Zoë").count() == 1


def test_a_latecomer_from_the_roster_brings_their_on_air_name(evening):
    cup = evening(6)
    Contestant.objects.create(name="Kim Min-a", on_air="Mina")
    cup.rule(rulings.admit, "8.3", "Kim Min-a")
    cup.rule(rulings.admit, "8.1", "P6")
    assert [each.label for each in cup.tie("8.3").pair] == ["P2", "Mina"]
    assert Contestant.objects.filter(name="P6").count() == 2


def test_a_latecomer_is_refused_without_a_bye_to_take_and_joins_no_roster(evening):
    cup = evening(3)
    with pytest.raises(Illegal, match="only take a bye"):
        cup.rule(rulings.admit, "4.2", "Zoë")
    with pytest.raises(Malformed):
        cup.rule(rulings.admit, "4.1", " ")
    cup.win(), cup.win()
    with pytest.raises(Illegal, match="Final has begun"):
        cup.rule(rulings.admit, "4.1", "Zoë")
    assert Contestant.objects.count() == 3


def test_a_forfeit_in_the_lobby_makes_the_results_under_it_stand(evening):
    cup = evening(4, stages=2)
    first, second = cup.stages
    assert cup.play(stage=first)["legal"] == [{"type": "void"}]
    cup.win(stage=second)
    cup.next(second)
    second.do("host", "forfeit", seat="blue")
    assert first.view()["legal"] == []
    assert "has begun" in refusal(first.send("host", "void"))
    assert cup.book.bracket.champion.name == "P1"
