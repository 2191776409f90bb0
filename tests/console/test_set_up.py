import re

import pytest

from games import catalogue
from showrunner import stages
from showrunner.engine.setup import options_of
from showrunner.models import Contestant, Stage
from showrunner.web.console.forms import MatchForm

SAMPLES = [(g.name, sample) for g in catalogue().values() for sample in g.rehearsals.samples]


def address(stage):
    return f"/stages/{stage.id}/set-up/"


def as_shown(form):
    """What a browser would send if nothing were touched."""
    fields = (field for each in (form, *form.games.values()) for field in each)
    return {f.html_name: f.value() for f in fields if f.value() not in (None, False)}


def send(console, stage, game="blind-bet", red="Mina", blue="Jun", seats=None, **options):
    untouched = as_shown(console.get(address(stage)).context["form"])
    changed = {f"{game}-{name}": value for name, value in options.items()}
    fields = untouched | {"game": game, "red": red, "blue": blue} | (seats or {}) | changed
    return console.post(address(stage), fields)


def match_on(stage):
    return stages.screen_for(stages.look(stage.id), "host").match


def test_a_new_stage_opens_its_console(console):
    response = console.post("/", {"name": " Hall A ", "language": "ko"})
    made = Stage.objects.get()
    assert (response.url, made.name, made.language) == (f"/stages/{made.id}/", "Hall A", "ko")


@pytest.mark.parametrize("name", ["", "  ", "x" * 81, "a\0b"])
def test_a_stage_with_a_bad_name_is_refused_in_the_hosts_words(console, name):
    response = console.post("/", {"name": name})
    assert (response.status_code, Stage.objects.count()) == (400, 0)
    assert "“Name of the stage” may" in response.text


def test_the_home_page_leaves_out_closed_stages_and_guests(console, api):
    api.stage("Open hall")
    api.stage("Shut hall").do("host", "close")
    stages.create_stage("Guest hall", stages.Caller("system"), for_guest=True)
    assert re.findall(r"\w+ hall", console.get("/").text) == ["Open hall"]


@pytest.mark.parametrize("game", catalogue().values(), ids=catalogue())
def test_an_untouched_form_offers_every_option_at_its_default(console, stage, game):
    page = console.get(address(stage)).text
    assert all(f'name="{game.name}-{option.name}"' in page for option in options_of(game))
    assert send(console, stage, game.name).url == f"/stages/{stage.id}/"
    assert match_on(stage).options == {option.name: option.default for option in options_of(game)}
    assert (tuple(match_on(stage).names), match_on(stage).purpose) == (("Mina", "Jun"), "match")


def test_options_are_taken_as_typed_and_an_empty_clock_is_off(console, stage):
    send(console, stage, "blind-bid", cards="9", minus="on", bid_seconds="", result_seconds="2.5")
    wanted = {"cards": 9, "minus": True, "bid_seconds": None, "result_seconds": 2.5}
    assert wanted.items() <= match_on(stage).options.items()


def test_a_bots_seat_needs_no_name(console, stage):
    send(console, stage, blue="", seats={"blue_bot": "hard"})
    assert match_on(stage).seats.blue.bot == "hard"


@pytest.mark.parametrize(("language", "name"), [("en", "Hard Bot"), ("ko", "어려움 봇")])
def test_a_bot_is_named_in_the_stages_language(console, stage, language, name):
    stage.do("host", "settings", language=language)
    send(console, stage, blue="", seats={"blue_bot": "hard"})
    assert match_on(stage).names.blue == name


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"blue": " "}, "“Blue&#x27;s name” may not be empty."),
        ({"card_seconds": "0"}, "“Seconds to pick a card” must be off, or over 0"),
        ({"card_seconds": "soon"}, "“Seconds to pick a card” must be off, or over 0"),
        ({"bot_seconds": ""}, "“Seconds that a bot waits” must be from 0"),
        ({"rounds": "3"}, "“Rounds” must be one of 1, 2."),
        ({"broadcast_cards": "on"}, "Confirm this, or turn it off."),
        ({"deal": "typed", "deal_deck_1": "1 2 3"}, "Each round needs a deck of 24 cards"),
        ({"deal": "unheard-of"}, "Select a valid choice."),
        ({"game": "chess"}, "Select a valid choice."),
        (
            {"game": "blind-bid", "face_off": "on", "seats": {"red_bot": "easy"}},
            "is for two people",
        ),
    ],
)
def test_a_mistake_is_explained_and_nothing_typed_is_lost(console, stage, fields, error):
    response = send(console, stage, **{"red": "Mina", "result_seconds": "7", **fields})
    assert (response.status_code, match_on(stage)) == (400, None)
    assert error in response.text
    assert 'value="Mina"' in response.text
    assert fields.get("game") == "chess" or 'result_seconds" value="7"' in response.text


def test_a_mistake_in_the_game_that_is_not_chosen_is_ignored(console, stage):
    send(console, stage, seats={"blind-bid-coins": "lots"})
    assert match_on(stage).game.name == "blind-bet"


def test_a_match_in_play_is_not_replaced(console, stage):
    playing = stage.start()["match"]
    assert "A match is still on this stage" in send(console, stage).text
    assert match_on(stage).id == playing


def test_the_form_is_filled_in_from_the_last_match_but_for_what_needs_a_warning(console, stage):
    send(console, stage, card_seconds="9", broadcast_cards="on", broadcast_cards_confirmed="on")
    assert match_on(stage).options["broadcast_cards"] is True
    assert "On for this match: Show both" in console.get(stage.path("host")).text
    shown = as_shown(MatchForm(None, match_on(stage)))
    assert (shown["red"], shown["blue"], shown["blind-bet-card_seconds"]) == ("Mina", "Jun", 9)
    assert "blind-bet-broadcast_cards" not in shown


def test_after_a_match_with_a_bot_the_clock_for_two_tablets_starts_off(stage):
    stage.set_up("blind-bet", blue={"bot": "easy"})
    shown = as_shown(MatchForm(None, match_on(stage)))
    assert shown["blue_bot"] == "easy"
    assert "blind-bid-bid_seconds" not in shown


@pytest.mark.parametrize(("game", "sample"), SAMPLES, ids=[f"{g}-{s.name}" for g, s in SAMPLES])
def test_a_ready_made_rehearsal_brings_its_script_to_the_console(console, stage, game, sample):
    response = send(console, stage, game, deal=sample.name)
    assert match_on(stage).purpose == "rehearsal"
    assert f"To rehearse: {sample.script}" in console.get(response.url).text


def test_a_typed_deal_is_dealt(console, stage):
    prizes = "4, 9, 1 2 3 5 6 7 8"
    send(console, stage, "blind-bid", cards="9", deal="typed", deal_prizes=prizes, deal_golden="4")
    assert stage.do("host", "start")["prize"] == {"number": 4, "value": 8, "golden": True}


def test_names_on_the_roster_are_suggested_as_they_go_on_air(console, stage):
    Contestant.objects.create(name="Kim Mina", on_air="Mina")
    Contestant.objects.create(name='"><b>Jun')
    options = re.search(r"<datalist.*</datalist>", console.get(address(stage)).text)[0]
    assert re.findall(r'value="(.*?)"', options) == ["Mina", "&#34;&gt;&lt;b&gt;Jun"]
