import pytest

from games.refusals import Illegal
from tests.engine.matches import Studio

BOT = {"bot": "easy"}


def test_a_hint_costs_20_coins_and_is_shown_to_its_buyer_alone():
    studio = Studio("blind-bid", blue=BOT).started()
    studio.do("red", "hint", card=9)
    assert (studio.view("red").hint, studio.view("red").seats.red.funds) == (9, 80)
    assert [studio.view(role).hint for role in ("host", "blue", "house", "broadcast")] == [None] * 4
    assert not studio.view("red").table.seats.red.locked


def test_there_is_one_hint_a_prize_and_none_after_the_bid():
    studio = Studio("blind-bid", blue=BOT).started()
    studio.do("red", "hint", card=9)
    with pytest.raises(Illegal, match="one hint"):
        studio.do("red", "hint", card=9)
    studio.do("red", "play", card=9)
    studio.do("blue", "play", card=1, by="bot")
    studio.do("red", "next")
    assert {"type": "hint"} in studio.view("red").legal
    studio.do("red", "play", card=1)
    with pytest.raises(Illegal, match="before your bid"):
        studio.do("red", "hint", card=2)


@pytest.mark.parametrize(
    ("set_up", "why"),
    [
        ({"game": "blind-bid"}, "only against a bot"),
        ({"game": "blind-bid", "blue": BOT, "coins": 19}, "too few"),
        ({"game": "blind-bid", "blue": BOT, "billing": {"title": "Final"}}, "tournament"),
        ({"game": "blind-bet", "blue": BOT}, "no hints"),
    ],
)
def test_a_hint_is_refused_with_the_reason(set_up, why):
    studio = Studio(**set_up).started()
    assert {"type": "hint"} not in studio.view("red").legal
    with pytest.raises(Illegal, match=why):
        studio.do("red", "hint", card=9)
