"""The commentator's page. `tests/secrecy` holds it to what `broadcast` may see."""

from showrunner.models import Contestant
from showrunner.web.sockets import presence
from tests.console.test_desk import regions as desk
from tests.console.test_desk import words
from tests.support.deals import bet_deal


def regions(client, stage):
    drawn = client.get(f"{stage.path('broadcast')}commentator/frame").json()["regions"]
    return {name: words(html) for name, html in drawn.items()}


def test_it_has_the_turns_habits_record_and_notes_and_stays_live(stage, console, client):
    for blue, loser in ("Jun", "blue"), ("Ana", "red"):
        stage.start("blind-bet", "Mina", blue)
        stage.do("host", "forfeit", seat=loser)
    mina = Contestant.objects.get(name="Mina")
    console.post(f"/roster/{mina.id}/", {"name": "Mina", "notes": "Teaches <i>maths</i>"})
    stage.start("blind-bet", "Mina", "Jun")
    stage.do("host", "abandon")
    stage.start("blind-bet", "Mina", "Jun", bet_deal(4, 10))
    stage.do("red", "bet", amount=5)
    stage.do("blue", "fold")
    stage.do("host", "next")
    stage.do("host", "instant_replay")

    shown = regions(client, stage)
    assert "Turn 2 of 10" in shown["heading"]
    assert shown["turns"] == "Round 1 · Turn 1 Mina takes the pot of 7 by the fold."
    minas, _name, juns = shown["profiles"].partition("Jun")
    assert "Earlier matches: won 1, lost 1 Head to head: won 1, lost 0" in minas
    assert "raise: 1, of which 1 against a 9 or higher" in minas
    assert "Folds: 1, of which 1 with the higher card" in juns
    page = client.get(f"{stage.path('broadcast')}commentator/").text
    assert "Teaches &lt;i&gt;maths" in page
    assert "maths" not in client.get(stage.path("house")).text


def test_a_matchs_own_result_is_not_in_the_record_before_the_overlay_has_told_it(stage, client):
    stage.start("blind-bet", "Mina", "Jun")
    stage.do("host", "forfeit", seat="blue")
    assert "won 1" not in regions(client, stage)["profiles"]


def test_preflight_lists_it_once_and_only_while_it_is_asking(stage, client, monkeypatch):
    monkeypatch.setattr(presence, "_reports", {})
    monkeypatch.setattr(presence, "_LAPSES_AFTER", 600)
    client.get(f"{stage.path('house')}commentator/frame?browser=hall")
    for _ in range(2):
        client.get(f"{stage.path('broadcast')}commentator/frame?browser=booth")
    shown = desk(stage)
    assert words(shown["connected"]).count("Commentator Browser 127.0.0.1") == 1
    assert "is on the broadcast link" in shown["connected"]
    assert "<button" not in shown["connected"] + shown["speakers"]
    monkeypatch.setattr(presence, "_LAPSES_AFTER", 0)
    assert "Commentator" not in desk(stage)["connected"]
