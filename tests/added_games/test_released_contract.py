"""A game written for 1.0.0 declares no terms, and still gives what it gave then."""

import hashlib
from dataclasses import replace

import pytest

from games.options import Count
from games.refusals import Illegal
from games.words import _
from showrunner.engine import trail
from tests.added_games import pages
from tests.engine.matches import Studio
from tests.released_game.games import high_card
from tests.support.processes import ROOT


def test_the_game_is_as_it_was_released():
    folder = ROOT / "tests" / "released_game"
    files = [*folder.glob("games/*/*.py"), *sorted(folder.glob("templates/games/*/*.html"))]
    content = "".join(file.read_text("utf-8") for file in files)
    assert hashlib.sha256(content.encode()).hexdigest()[:16] == "e06e5704bcb31d46"


def test_its_trail_and_report_have_the_released_sentences(stage, console):
    match = stage.start("high-card")["match"]
    stage.do("red", "play", card=3)
    assert "Red One locks in a card." in pages.page(console, stage.path("host"))
    stage.do("blue", "play", card=1)
    stage.do("host", "abandon")

    assert [row["What happened"] for row in pages.sheet(console, match)][3:9] == [
        "The prize, the 1, worth 1, is shown to everyone.",
        "Red One locks in the 3.",
        "Blue Two locks in the 1.",
        "Red One's picked card, the 3, is shown to everyone.",
        "Blue Two's picked card, the 1, is shown to everyone.",
        "Red One scores the prize.",
    ]
    assert pages.turn_by_turn(console, match) == [
        ["Turn", "Prize", "Red Picked", "Blue Picked", "Result"],
        ["Turn 1", "1", "3", "1", "Red One scores the prize."],
    ]


def test_its_view_fills_the_released_columns(stage, client):
    stage.start("high-card")
    stage.pick(3, 1)
    assert pages.filled(pages.feed(client, stage)) == {
        "title": "Main stage",
        "blank": "0",
        "game": "High Card",
        "purpose": "match",
        "phase": "result",
        "paused": "0",
        "heading": "Turn 1",
        "headline": "The cards are up",
        "turn": "1",
        "red_name": "Red One",
        "red_score": "1",
        "red_played": "3",
        "red_locked": "1",
        "red_hand": "1 2",
        "blue_name": "Blue Two",
        "blue_score": "0",
        "blue_played": "1",
        "blue_locked": "1",
        "blue_hand": "2 3",
    }


def test_privacy_mode_turns_its_pick_face_down(stage, client):
    red = pages.tablet(client, stage, "red")
    stage.start("high-card")
    stage.do("red", "play", card=3)
    assert pages.cards_on(red())[0] == "Red card 3"
    stage.do("host", "privacy")
    assert pages.cards_on(red())[0] == "Face-down card"


def test_only_the_card_of_a_play_is_secret():
    studio = Studio("high-card").started()
    studio.do("red", "play", card=3)
    words = replace(high_card.GAME.commentary, tell=lambda fact, names: _(str(fact.data["card"])))
    game = replace(high_card.GAME, moves={"play": "card", "discard": "card"}, commentary=words)
    entries = (replace(studio.entries[-1], kind=kind) for kind in game.moves)
    told = [str(trail.tell(entry, game, studio.match.names)) for entry in entries]
    assert told == ["Red One locks in a card.", "3"]


def test_a_coins_option_pays_for_its_hints(install):
    solvers = {"bot": lambda *position: None, "hint": lambda *position: 2}
    options = (*high_card.GAME.options, Count("coins", high_card.GAME.unit, 30))
    install(replace(high_card.GAME, options=options, **solvers))
    studio = Studio("high-card", blue={"bot": "easy"}).started()
    studio.do("red", "hint", card=2)
    entry, match = studio.entries[-1], studio.match
    assert entry.data == {"seat": "red", "card": 2, "price": 20, "coins": 10, "turn": 1}
    assert str(trail.tell(entry, match.game, match.names)) == "Red One buys a hint for 20 coins."
    with pytest.raises(Illegal, match="one hint for each prize"):
        studio.do("red", "hint", card=2)
