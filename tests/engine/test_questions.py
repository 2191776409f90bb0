"""The questions that a match puts to its audience, and the wait that `predict_seconds` gives."""

import pytest

from games.refusals import Illegal
from showrunner.engine import trail
from tests.engine.matches import Studio


def waiting(game="blind-bid", **options):
    """Both cards are locked, two seconds after the deal."""
    studio = Studio(game, predict_seconds=6, **options).started()
    studio.wait(2)
    return (studio.to_picking() if game == "blind-bet" else studio).pick(5, 3)


@pytest.mark.parametrize("game", ["blind-bet", "blind-bid"])
def test_sealed_cards_wait_until_the_question_has_been_open_that_long(game):
    studio = waiting(game)
    studio.wait(3.999)
    assert (studio.match.phase, studio.left_ms) == ("choosing", 1)
    assert studio.match.open_question.about == "turn"
    studio.wait(0.001)
    assert (studio.match.phase, studio.match.open_question) == ("result", None)
    timeout = next(entry for entry in studio.entries if entry.kind == "timeout")
    told = trail.tell(timeout, studio.match.game, studio.match.names)
    assert str(told) == "The guests' time to predict is up."


def test_slow_contestants_wait_no_longer_and_nor_does_a_fold():
    slow, folding = (
        Studio(game, predict_seconds=6).started() for game in ("blind-bid", "blind-bet")
    )
    slow.wait(6)
    slow.pick(5, 3)
    folding.do(folding.view().table.to_act, "fold")
    assert (slow.match.phase, folding.match.phase) == ("result", "result")


def test_the_host_cannot_reveal_sooner_and_still_has_to_reveal():
    studio = waiting(host_paced=True)
    assert "reveal_cards" not in studio.view().can
    with pytest.raises(Illegal, match="still have time"):
        studio.do("host", "reveal_cards")
    studio.wait(4)
    assert (studio.match.phase, studio.match.clock) == ("choosing", None)
    studio.do("host", "reveal_cards")
    assert studio.match.phase == "result"


def test_a_change_of_pace_or_a_pause_does_not_cut_the_wait_short():
    studio = waiting(host_paced=True)
    studio.do("host", "host_paced", on=False)
    studio.do("host", "pause")
    studio.wait(60)
    studio.do("host", "resume")
    assert (studio.match.phase, studio.left_ms) == ("choosing", 4000)


def test_a_pick_that_is_taken_back_gets_the_games_own_clock_again():
    studio = waiting()
    asked = studio.match.open_question
    studio.do("host", "take_back")
    assert (studio.left_ms, studio.match.is_waiting_for_guests) == (20_000, False)
    assert studio.match.open_question == asked


def test_a_match_without_it_is_recorded_as_the_first_release_recorded_it():
    assert "predict_ms" not in Studio().entries[0].data["options"]
    assert Studio().view().options["predict_seconds"] is None
    assert Studio(predict_seconds=2.5).entries[0].data["options"]["predict_ms"] == 2500
