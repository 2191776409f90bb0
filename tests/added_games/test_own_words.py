"""Loot shares no move, fact, reveal or view field with the other games, but for a clashing call."""

import json
import re
from dataclasses import replace

import pytest

from games.contract import Fact
from games.options import Clock, Count
from games.refusals import Illegal
from games.terms import HintTerms, Terms
from games.words import _
from showrunner import stages
from showrunner.engine import trail
from showrunner.engine.verify import verify
from showrunner.lib import world
from showrunner.practice import tables
from showrunner.stages import submitting
from showrunner.tournaments import calling, loading, running
from showrunner.tournaments.editing import editing
from showrunner.tournaments.knockout.plans import Plan
from showrunner.web.overlay import vmix
from tests.added_games import pages
from tests.engine.matches import Studio
from tests.support.deals import bet_deal
from tests.third_game.games import loot
from tests.tournaments.evenings import HOST, Evening

WITH_BOTS = replace(loot.GAME, bot=lambda view, seat, moves, level, random: moves[0])


def raid(stage, times=2, red=3, blue=1):
    stage.do(stage.view()["caller"], "call", amount=times)
    stage.do("red", "throw", card=red)
    return stage.do("blue", "throw", card=blue)


def play_out(stage):
    """Red scores the 4 twice over, nobody the 5, and Blue the 6."""
    raid(stage)
    stage.do("host", "next")
    raid(stage, 1, 2, 2)
    stage.do("host", "next")
    return raid(stage, 1, 1, 3)


def refusal(answer):
    return answer.status, answer.body["error"]["message"]


def test_each_game_reads_call_its_own_way(api):
    ours, theirs = api.stage(), api.stage()
    ours.start("loot")
    assert refusal(ours.send("red", "call")) == (400, "amount is missing.")
    assert ours.do("host", "stand_in", seat="red", move="call", amount=2)["times"] == 2

    theirs.start(deal=bet_deal())
    theirs.do("red", "bet", amount=3)
    assert theirs.do("blue", "call", amount="ignored")["pot"] == 8
    assert "amount" not in theirs.entries("call")[0]["data"]


@pytest.mark.parametrize(
    ("role", "type_", "fields", "expected"),
    [
        ("red", "bet", {"amount": 1}, (409, "That move is not allowed now.")),
        ("red", "bet", {}, (400, "amount is missing.")),
        ("red", "call", {}, (409, "That move is not allowed now.")),
        ("red", "throw", {"card": 1}, (409, "That move is not allowed now.")),
        ("house", "call", {}, (403, "That is not yours to do.")),
        ("host", "call", {"seat": "red"}, (403, "That is not yours to do.")),
        ("red", "check", {}, (404, "There is no such action.")),
    ],
)
def test_another_games_move_is_refused_as_released(stage, role, type_, fields, expected):
    stage.start("blind-bid")
    assert refusal(stage.send(role, type_, **fields)) == expected


def test_a_move_named_like_a_server_action_is_logged_and_breaks_nothing(install, stage, caplog):
    install(replace(loot.GAME, moves={**loot.GAME.moves, "hold": None, "cover": "card"}))
    submitting.log_unplayable_moves()
    assert [each.args for each in caplog.records] == [("loot", "cover"), ("loot", "hold")]
    stage.start("blind-bid")
    stage.pick(1, 2)
    assert stage.do("host", "hold")["held"]


def test_a_whole_match_is_told_reported_exported_and_verified(stage, console):
    match = stage.start("loot")["match"]
    assert play_out(stage)["winner"] == "red"
    verify(json.dumps(stage.audit()).encode())

    rows = [(row["Kind"], row["Card"], row["What happened"]) for row in pages.sheet(console, match)]
    assert rows[3:12] == [
        ("raid", "", "Red One scouts."),
        ("reveal", "4", "The loot, the 4, is shown to Red One."),
        ("call", "", "Red One calls times 2."),
        ("throw", "3", "Red One throws the 3."),
        ("throw", "1", "Blue Two throws the 1."),
        ("reveal", "3", "Red One's throw, the 3, is shown to everyone."),
        ("reveal", "1", "Blue Two's throw, the 1, is shown to everyone."),
        ("reveal", "4", "The loot, the 4, is shown to everyone."),
        ("scored", "", "Red One scores the loot."),
    ]
    assert pages.turn_by_turn(console, match) == [
        ["Turn", "Loot", "Red Thrown", "Blue Thrown", "Result"],
        ["Raid 1", "4", "3", "1", "Red One scores the loot."],
        ["Raid 2", "5", "2", "2", "Nobody scores."],
        ["Raid 3", "6", "1", "3", "Blue Two scores the loot. Red One wins the match."],
    ]
    deals = pages.page(console, f"/matches/{match}/?kind=deal")
    assert ("scouts." in deals, "scores the loot." in deals) == (True, False)
    blues = pages.page(console, f"/matches/{match}/?seat=blue")
    assert "Loot is set up" in blues
    assert ("the 5, is shown to Blue" in blues, "the 4, is shown to Red" in blues) == (True, False)


def test_a_reveal_that_the_game_does_not_name_is_still_told(install, stage, console):
    install(replace(loot.GAME, terms=Terms(facts={"scored": "result"}, hand=loot.hand)))
    match = stage.start("loot")["match"]
    assert "A card is shown to Red One." in pages.page(console, stage.path("host"))
    stage.do("red", "call", amount=1)
    stage.do("red", "throw", card=3)
    stage.do("blue", "throw", card=1)
    stage.do("host", "abandon")
    assert pages.turn_by_turn(console, match)[0][1:4] == ["loot", "Red thrown", "Blue thrown"]


def test_no_page_of_the_host_depends_on_the_loot_or_a_sealed_throw(api, console, time, monkeypatch):
    seen = []
    for seed, card in (("ab", 2), ("cd", 3)):
        monkeypatch.setattr(world, "seed", lambda seed=seed: seed * 32)
        stage = api.stage()
        match = stage.start("loot")["match"]
        stage.do("red", "call", amount=1)
        view = stage.do("red", "throw", card=card)
        paths = [stage.path("host"), stage.path("house"), f"/matches/{match}/"]
        paths += [f"/matches/{match}/replay?role={role}&seq=99" for role in ("red", "house")]
        shown = " ".join(pages.text(pages.page(console, path)) for path in paths)
        shown = re.sub(rf"{match}|{stage.id}|\b([0-9a-f]{{4}} ?)+\b", "", shown)
        seen.append((view["loot"], shown, pages.feed(console, stage)))
        assert "The loot is shown to Red One." in shown
        assert "Red One locks in a card." in shown
        for export in ("audit.csv", "audit.json", "report"):
            assert console.get(f"/matches/{match}/{export}").status_code == 409
    assert seen[0][0] != seen[1][0]
    assert seen[0][1:] == seen[1][1:]


def test_a_card_that_the_clock_throws_stays_secret_under_any_kind_of_fact(install):
    def apply(state, seat, move, by_clock):
        state, (made,) = loot.apply(state, seat, move, by_clock)
        return state, [Fact("tossed", made.data)]

    words = replace(loot.GAME.commentary, tell=lambda fact, names: _(str(fact.data)))
    install(replace(loot.GAME, rules=replace(loot.GAME.rules, apply=apply), commentary=words))
    studio = Studio("loot", throw_seconds=5, host_paced=True).started()
    studio.do("red", "call", amount=1)
    studio.wait(5)
    told = trail.tell(studio.entries[-1], studio.match.game, studio.match.names)
    assert str(told) == "Blue Two locks in a card. The clock made that move."


def test_a_prize_shown_to_one_seat_is_not_named_in_the_live_trail():
    studio = Studio("high-card").started()
    entry = studio.entries[-1]
    private = replace(entry, data={**entry.data, "to": ["red"], "golden": True})
    told = trail.tell(private, studio.match.game, studio.match.names)
    assert str(told) == "The prize is shown to Red One."


def test_stand_in_shows_the_scout_the_loot(stage, console):
    stage.start("loot")
    stage.do("host", "pause")
    shown = console.post(f"/stages/{stage.id}/actions/peek?seat=red").text
    assert pages.text(shown) == "4 Loot"


def test_nobody_is_to_call_once_the_host_has_ended_the_match(stage):
    assert stage.start("loot")["caller"] == "red"
    assert stage.do("host", "abandon")["caller"] is None


def test_the_feed_has_its_values_in_the_released_columns_and_then_its_own(stage, client):
    stage.start("loot")
    raid(stage)
    row = pages.feed(client, stage)
    assert list(row) == [*vmix.KEYS, "times"]
    keys = ("turn", "prize", "pot", "red_played", "red_score", "times")
    assert [row[key] for key in keys] == ["1", "4", "", "3", "8", "2"]


def test_the_tablet_draws_its_hand_and_privacy_mode_masks_its_secrets(stage, client):
    red = pages.tablet(client, stage, "red")
    stage.start("loot")
    assert 'hx-post="actions/call"' in red()
    assert client.post(f"/play/{stage.id}/red/actions/call", {"amount": 2}).status_code == 204
    assert 'hx-post="actions/throw"' in red()
    stage.do("red", "throw", card=3)
    assert pages.cards_on(red())[:2] == ["Red card 3", "Card 4"]
    assert re.findall(r'class="pick played" value="(.)"', red()) == ["3"]

    stage.do("host", "privacy")
    assert pages.cards_on(red()) == ["Face-down card"] * 3
    assert "pick played" not in red()
    assert "Locked in" in red()


def test_only_its_own_move_is_noted_as_a_late_tap(stage, client, time):
    pages.tablet(client, stage, "red")()
    stage.start("loot", throw_seconds=5)
    prompt = stage.do("red", "call", amount=1)["prompt"]
    time.passes(5)
    stages.expire(stage.id)
    versions = [stage.view()["version"]]
    for move in ("play", "throw"):
        client.post(f"/play/{stage.id}/red/actions/{move}", {"card": 2, "prompt": prompt})
        versions.append(stage.view()["version"])
    assert versions[0] == versions[1] < versions[2]


def test_hints_have_the_games_own_price_and_words(install):
    terms = HintTerms("maps", 2, too_dear=_("That takes %(n)s maps."))
    options = (*loot.GAME.options, Count("maps", _("Maps"), 3))
    install(replace(WITH_BOTS, options=options, hint=lambda *position: 1, hint_terms=terms))
    studio = Studio("loot", blue={"bot": "easy"}).started()
    studio.do("red", "hint", card=1)
    assert studio.entries[-1].data == {"seat": "red", "card": 1, "price": 2, "maps": 1, "turn": 1}
    studio.do("host", "void")
    studio.do("host", "resume")
    with pytest.raises(Illegal, match="That takes 2 maps"):
        studio.do("red", "hint", card=1)


def test_it_is_played_in_a_tournament(api):
    cup = Evening(api, 2, plan=Plan("loot", host_paced=False))
    cup.next()
    cup.stage.do("host", "start")
    play_out(cup.stage)
    assert cup.book.bracket.champion.name == cup.names("2.1")[0]


def test_a_dry_run_is_refused_while_any_round_has_no_bots(api):
    cup = Evening(api, 4)
    cup.do(running.plan_round, 2, Plan("loot"))
    with pytest.raises(Illegal, match="Loot has no bots"):
        cup.do(running.begin_dry_run)
    assert not loading.find(cup.id).is_dry_run

    cup.do(running.plan_round, 2, Plan("blind-bet"))
    cup.do(running.begin_dry_run)
    with pytest.raises(Illegal, match="Loot has no bots"):
        cup.do(running.plan_round, 2, Plan("loot"))
    assert cup.book.game(2).name == "blind-bet"


def test_dry_runs_and_demonstrations_shorten_its_own_result_clock(install, api):
    options = (*loot.GAME.options, Clock("gloat_seconds", _("Seconds to gloat"), None))
    terms = replace(loot.GAME.terms, result_clock="gloat_seconds")
    install(replace(WITH_BOTS, options=options, terms=terms))
    assert tables.between_bots("loot").shown_options["gloat_seconds"] == 7

    cup = Evening(api, 2, plan=Plan("loot"))
    cup.do(running.begin_dry_run)
    with editing(cup.id, HOST) as edit:
        calling.call(edit, cup.stage.id)
    assert cup.stage.view()["options"]["gloat_seconds"] == 0.2
