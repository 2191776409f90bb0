"""A tournament in this process, with the few words that its tests need."""

from functools import partial
from random import Random

from showrunner import journal, stages
from showrunner.models import Contestant, Match
from showrunner.tournaments import loading, running, upkeep
from showrunner.tournaments.editing import editing
from showrunner.tournaments.knockout.plans import Plan

HOST = stages.Caller("host", by="host")
ONE_ROUND = Plan("blind-bet", {"blind-bet": {"rounds": 1}})


def roster(entrants):
    """That many from P1, the top seed, or these pairs of a name and an on-air name."""
    if isinstance(entrants, int):
        entrants = [(f"P{n}", "") for n in range(1, entrants + 1)]
    return Contestant.objects.bulk_create(
        Contestant(name=name, on_air=on_air, seed=n) for n, (name, on_air) in enumerate(entrants, 1)
    )


class Evening:
    def __init__(self, api, entrants, stages=1, plan=None, own_phones=False, draw=True, **lineup):
        self.api, self.stages = api, [api.stage(f"Stage {n + 1}") for n in range(stages)]
        self.stage = self.stages[0]
        self.lineup = running.Lineup("Winter Cup", roster(entrants), **{"seeded": True, **lineup})
        self.id = running.create(HOST, self.lineup, plan or Plan("blind-bid")).id
        self.url = f"/tournaments/{self.id}/"
        for stage in self.stages:
            self.do(running.post, stage.id, own_phones=own_phones)
        if draw:
            self.do(running.make_draw)

    def do(self, change, *args, **kwargs):
        with editing(self.id, HOST) as edit:
            change(edit, *args, **kwargs)

    def rule(self, ruling, key, *args):
        self.do(lambda edit: ruling(edit, edit.tie(key), *args))

    @property
    def book(self):
        return loading.read(loading.find(self.id))

    def tie(self, key):
        return self.book.bracket.tie(key)

    def names(self, key):
        return [getattr(side, "name", None) for side in self.tie(key).sides]

    def number(self, name):
        return next(each.number for each in self.book.entrants if each.name == name)

    def ask_next(self, stage=None, **fields):
        return self.api.send("POST", f"stages/{(stage or self.stage).id}/tournament/next", fields)

    def next(self, stage=None, **fields):
        return self.ask_next(stage, **fields).ok(201)

    def win(self, seat="red", stage=None, **fields):
        """Call the next match, and have it end by forfeit."""
        stage = stage or self.stage
        self.next(stage, **fields)
        stage.do("host", "start")
        return stage.do("host", "forfeit", seat="blue" if seat == "red" else "red")

    def play(self, seat="red", stage=None):
        """Call the next match, and have the cards decide it."""
        self.next(stage)
        (stage or self.stage).do("host", "start")
        return finish(stage or self.stage, seat)


def finish(stage, winner):
    """Play a host-paced Blind Bid out, after a start that no prizes can make up."""
    random, is_ahead = Random(0), False
    while (match := stages.look(stage.id).record.match).outcome is None:
        if match.pause:
            stages.submit(stage.id, HOST, "resume", {})
        elif match.prompt.cue == "next" and not is_ahead:
            stages.submit(stage.id, HOST, "adjust", {"seat": winner, "amount": 500})
            is_ahead = True
        elif match.prompt.cue:
            stages.submit(
                stage.id, HOST, "next" if match.prompt.cue == "next" else "reveal_cards", {}
            )
        else:
            seat, moves = next(iter(match.prompt.moves.items()))
            stages.submit(stage.id, stages.Caller(seat), "play", random.choice(moves).fields())
    return stage.view()


def draw(cup):
    """Call a Blind Bet and play it to level chips: each opener is given 31, and folds."""
    cup.next()
    host = partial(stages.submit, cup.stage.id, HOST)
    host("start", {})
    while True:
        match = stages.look(cup.stage.id).record.match
        opener, is_over = match.state.opener, match.state.is_last_turn and match.state.is_settled
        if is_over and match.state.chips.red == match.state.chips.blue:
            return
        if is_over or match.outcome:
            host("void", {"reason": "The last fold cost the penalty."})
        elif match.pause:
            host("resume", {})
        elif match.prompt.cue != "next":
            host("stand_in", {"seat": opener, "move": "fold"})
        elif short := 31 - match.state.chips[opener]:
            host("adjust", {"seat": opener, "amount": short})
        else:
            host("next", {})


def setup_of(view):
    return journal.match_at(view["match"]).setup


def row_of(view):
    return Match.objects.get(id=view["match"])


def refusal(answer):
    return answer.ok(409)["error"]["message"]


def keep_up():
    """What one sweep and its tasks do for the tournaments."""
    for stage_id in upkeep.stages_due():
        upkeep.run(stage_id)
