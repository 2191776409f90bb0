"""What a tablet is sent, with no browser."""

from dataclasses import replace

import pytest
from django.template import engines

from showrunner import stages
from showrunner.web.sockets import context
from showrunner.web.sockets.frames import Frame
from tests.support.deals import bet_deal


def screen(stage, role):
    return stages.screen_for(stages.look(stage.id), role)


@pytest.mark.parametrize(
    ("game", "role", "options"),
    [
        ("blind-bet", "red", {}),
        ("blind-bid", "blue", {}),
        ("blind-bid", "table", {"face_off": True}),
    ],
)
def test_a_covered_tablets_frame_holds_no_card(stage, game, role, options):
    def has_cards():
        html = "".join(Frame(screen(stage, role)).regions.values())
        return 'class="card' in html or 'class="tile' in html or "blind card is" in html

    stage.start(game, **options)
    assert has_cards()
    stage.do("host", "cover")
    assert not has_cards()


@pytest.mark.parametrize(
    ("role", "region", "is_private"),
    [("red", "moves", False), ("red", "moves", True), ("table", "red-moves", False)],
)
def test_the_opponents_pick_leaves_ones_own_hand_as_it_was(stage, role, region, is_private):
    stage.do("host", "privacy", on=is_private)
    stage.start("blind-bid", face_off=role == "table")
    before = Frame(screen(stage, role)).regions
    stage.do("blue", "play", card=4)
    after = Frame(screen(stage, role)).regions
    assert after["table"] != before["table"]
    assert after[region] == before[region]


def test_a_game_with_no_tablet_parts_of_its_own_gets_a_button_for_each_choice(stage):
    stage.start(deal=bet_deal(7, 9))
    values = context.of(screen(stage, "red"))
    values["match"] = replace(values["match"], game=replace(values["match"].game, name="third"))
    parts = '{{ seat_part("cue", "red") }}{{ seat_part("moves", "red") }}'
    html = engines["jinja2"].from_string(parts).render(values)
    assert "Your move" in html
    assert html.count('hx-post="actions/bet"') == 4
    assert '<input type="hidden" name="amount" value="3"><button class="key ">Bet 3<' in html


def test_the_rules_page_is_in_the_browsers_language(client):
    page = client.get("/rules/blind-bet/", headers={"Accept-Language": "ko"})
    assert '<html lang="ko">' in page.text
    assert client.get("/rules/chess/").status_code == 404


def test_a_tournament_match_is_billed_with_its_house_rules(stage):
    stage.set_up(rounds=1)
    plain = screen(stage, "red")
    billing = {"title": "Semi-final <2>", "house_rules": ["rounds"]}
    regions = Frame(replace(plain, match=replace(plain.match, billing=billing))).regions
    assert "Semi-final &lt;2&gt;" in regions["bill"]
    assert "House rules" in regions["bill"]
    assert "House rules · One round" in regions["curtain"]
