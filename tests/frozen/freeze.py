"""`python -m tests.frozen.freeze` keeps what this version stores, for every later one to open.

Run it for a release that changes a format or adds a migration. Never change an earlier folder.
"""

import gzip
import json
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from showrunner import __version__, cli
from showrunner.cli import startup
from tests.support.api import Api, InProcess
from tests.support.deals import bet_deal, bid_deal


def corrected_blind_bet(stage):
    from showrunner import stages
    from showrunner.lib import world

    stage.start("blind-bet", "김민아", "=Jun", card_seconds=0.001, broadcast_cards=True)
    stage.do(stage.view()["to_act"], "bet", amount=3, id="tap")
    stage.do("host", "take_back", reason="A slip")
    stage.do("host", "peek", seat="red")
    stage.do("host", "void", reason="A card was seen")
    stage.do("host", "resume")
    stage.do("host", "stand_in", seat=stage.view()["to_act"], move="bet", amount=1)
    stage.do(stage.view()["to_act"], "call")
    while world.now() < stages.look(stage.id).stage.deadline:
        pass
    stage.do("host", "adjust", seat="blue", amount=2, reason="Miscounted")
    stage.do("host", "rename", seat="blue", name="Jun")
    stage.do("host", "slate", name="story")
    stage.do("host", "forfeit", seat="blue", reason="Left")


def reopened_blind_bet(stage):
    stage.start("blind-bet")
    stage.play_out(1)
    stage.do("host", "void")
    stage.do("host", "resume")
    stage.play_out(2)


def blind_bid_with_every_option(stage):
    stage.start(
        "blind-bid", deal=bid_deal(cards=9), cards=9, best_of=3, minus=True, blind_prize=True
    )
    stage.play_out(3)


def blind_bid_with_a_hint(stage):
    from showrunner import stages

    stage.start("blind-bid", blue={"bot": "easy"}, bid_seconds=3600)
    stage.do("red", "play", card=stage.do("red", "hint")["hint"]["card"])
    stage.do("host", "add_time")
    stages.submit(stage.id, stages.Caller("blue", by="bot"), "play", {"card": 4})
    stage.do("host", "abandon")


def blind_bid_finished_early(stage):
    stage.start("blind-bid", cards=9)
    stage.pick(2, 1)
    stage.do("host", "adjust", seat="red", amount=100)
    stage.do("host", "resume")
    stage.do("host", "finish_early")


def blind_bet_with_a_decider(stage):
    stage.start("blind-bet", rounds=1, decider=True)
    for _turn in range(10):
        stage.do(stage.view()["to_act"], "fold")
        view = stage.do("host", "next")
    assert view["phase"] != "finished"
    stage.play_out(4)


def party(api):
    """Five guests, who predict, with round 2 of their heats in play and a running order."""
    from tests.heats.parties import Party, red_wins
    from tests.rundown.shows import Show, slate, slide

    five = Party(api.stage("Party"), 5)
    Show(five.stage, slide("Welcome", "환영합니다"), slate("join"), {"kind": "break"}).go()
    five.begin(rounds=2, finale=2)
    five.players(2)[0].says("tie")
    red_wins(five.table(1))
    five.finish_round()
    five.do("correct", table=2, seat="blue", reason="The wrong seat")
    five.next()
    five.table(1).pick(9, 2)
    stage = five.stage
    routes = ("heats", "guests", "rundown")
    answers = {name: api.send("GET", f"stages/{stage.id}/{name}").ok() for name in routes}
    del answers["heats"]["expected_finish"], answers["guests"]["link"]
    return {"stage": {"id": stage.id, "keys": stage.keys, "links": {}}, "answers": answers}


def tournament(api):
    from showrunner.tournaments import rulings
    from tests.tournaments.evenings import Evening

    cup = Evening(api, 3, seeded=False)
    cup.play("red")
    first = next(tie for tie in cup.book.bracket.ties if tie.state == "played")
    cup.rule(rulings.void, first.key, "A card was seen")
    cup.play("blue")
    cup.play("red")
    return {"id": cup.id, "champion": cup.book.bracket.champion.name}


def freeze(data, folder):
    from showrunner import accounts, journal
    from showrunner.models import Entry, Match
    from showrunner.stages import solvers
    from tests.seasons import club

    api = Api(InProcess(), accounts.new_token(accounts.named("host")))
    stage, season = api.stage(), club.start()
    for play in (
        corrected_blind_bet,
        reopened_blind_bet,
        blind_bid_with_every_option,
        blind_bid_with_a_hint,
        blind_bid_finished_early,
        blind_bet_with_a_decider,
    ):
        play(stage)
    solvers.stop()
    cup, heats = tournament(api), party(api)
    stage.start("blind-bet", deal=bet_deal())
    for _ in range(5):
        stage.step(Random(4))

    (folder / "exports").mkdir(parents=True)
    ended = {match.id: match.winner for match in Match.objects.exclude(ended="")}
    unfinished = {journal.match_chain(match.id) for match in Match.objects.filter(ended="")}
    for chain in Entry.objects.values_list("chain", flat=True).distinct():
        if chain not in unfinished:
            text = json.dumps(journal.export(chain), ensure_ascii=False)
            (folder / "exports" / f"{chain.replace(':', '-')}.json").write_text(text, "utf-8")
    made = {"id": stage.id, "keys": stage.keys, "links": {}}
    facts = {"stage": made, "view": stage.view("red"), "winners": ended, "tournament": cup}
    facts |= {"party": heats, "season": {"id": season.id, "points": club.points(season)}}
    (folder / "facts.json").write_text(json.dumps(facts, indent=1), "utf-8")
    with closing(sqlite3.connect(data / "showrunner.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(data / "copy")])
    (folder / "showrunner.sqlite3.gz").write_bytes(gzip.compress((data / "copy").read_bytes()))
    cli.main(["backup", str(folder / "backup.zip")])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"SHOWRUNNER_DATA": name, "DATABASE_URL": "", "REDIS_URL": ""}
        os.environ["DJANGO_SETTINGS_MODULE"] = "showrunner.settings"
        startup.open_database()
        freeze(Path(name), Path(__file__).with_name(__version__))
