import pytest

from games.contract import Odds
from games.seats import Pair
from showrunner.web.jinja.charts import percentages, story_chart
from showrunner.web.jinja.graphics import card, chips, hand, plate

pytestmark = pytest.mark.once


@pytest.mark.parametrize(
    ("drawn", "label"),
    [
        (card(7, "red"), "Red card 7"),
        (card(-2), "Card −2"),
        (card(9, golden=True), "Golden card 9"),
        (card(7, "blue", down=True), "Face-down card"),
    ],
)
def test_a_card_says_what_it_shows(drawn, label):
    assert f'aria-label="{label}"' in drawn


@pytest.mark.parametrize("count", [0, 1, 10, 37, 60])
def test_every_chip_is_drawn(count):
    assert chips(count).count("<i>") == count


def test_a_hand_marks_its_spent_cards():
    drawn = hand("red", (1, 3), 3)
    assert drawn.count('class="tile spent"') == 1
    assert "2, spent" in drawn


def test_a_plate_keeps_a_name_as_text_and_shows_a_score_of_nothing():
    drawn = plate("red", "<img src=x>", 0)
    assert "<img" not in drawn
    assert "<b>0</b>" in drawn


@pytest.mark.parametrize(
    ("odds", "red"),
    [(Odds(0.999, True), 99), (Odds(1.0, False), 99), (Odds(1.0, True), 100), (Odds(0.0, True), 0)],
)
def test_only_a_certainty_is_shown_as_one(odds, red):
    assert percentages(odds) == Pair(red, 100 - red)


def test_the_chart_holds_minus_scores_and_only_the_odds_of_the_game_in_hand():
    odds = {13: Odds(0.9, True), 14: Odds(0.5, False), 15: Odds(0.25, False)}
    chart = story_chart([Pair(0, 0), Pair(-4, 0)], odds, settled=14)

    assert [level.value for level in chart.levels] == [-5, 0, 5, 10]
    assert [(point.x, point.y) for point in chart.lines.red] == [(0, 666), (200, 933)]
    assert [(point.x, point.y) for point in chart.odds] == [(0, 500), (200, 750)]
