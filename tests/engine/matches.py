"""A match with its clock and chain, and no database."""

from random import Random

from games.refusals import Refusal
from showrunner.engine import chain, commands, pacing
from showrunner.engine.match import Command
from showrunner.engine.setup import read_setup
from showrunner.engine.view import view

SEATS = ("red", "blue")


class Studio:
    def __init__(self, game="blind-bet", deal=None, seed=0, blue=None, billing=None, **options):
        self.now, self.entries, self.seeds = 1_800_000_000_000, [], {}
        self._random = Random(seed)
        body = {"game": game, "red": {"name": "Red One"}, "blue": blue or {"name": "Blue Two"}}
        setup = read_setup({**body, "options": options, "rehearsal": deal}, billing)
        self._keep(*commands.create("m", setup, commands.creation("host"), self.now, self._seed))

    def do(self, actor, type_, /, id=None, prompt=None, by=None, **args):
        command = Command(type_, actor, {"cause": "host", **args}, by, None, id, prompt)
        return self._decide(commands.checked(command, self.match.game))

    def started(self):
        self.do("host", "start")
        return self

    def wait(self, seconds):
        """Time passes, and the clock is looked at only afterwards."""
        self.now += round(seconds * 1000)
        if due := pacing.due(self.match, self.now):
            self._decide(due)

    def view(self, role="host"):
        return view(self.match, role)

    @property
    def left_ms(self):
        return self.match.clock and self.match.clock.left(self.now)

    def kinds(self, last):
        return [entry.kind for entry in self.entries[-last:]]

    def to_picking(self):
        opener = self.view().table.to_act
        self.do(opener, "bet", amount=1)
        self.do("blue" if opener == "red" else "red", "call")
        return self

    def pick(self, red, blue):
        self.do("red", "play", card=red)
        self.do("blue", "play", card=blue)
        return self

    def anything(self, random):
        """One thing that could happen in a show, mishaps included."""
        roll = random.random()
        if self.match.deadline and roll < (0.9 if self.match.is_waiting_for_guests else 0.08):
            return self.wait(self.left_ms / 1000 + random.choice([0, 0, 0, 5]))
        if roll < 0.11:
            type_ = random.choice(["adjust", "host_paced", "peek", "rename"])
            args = {"seat": random.choice(SEATS), "amount": random.randint(-9, 9), "name": "New"}
            try:
                return self.do("host", type_, on=random.random() < 0.5, **args)
            except Refusal:
                return None
        cues = ("start", "resume", "reveal_cards", "next")
        offers = [("host", a) for a in self.view().legal if a["type"] != "abandon"]
        if roll > 0.2 and not self.match.is_waiting_for_guests:
            offers = [(role, a) for role, a in offers if a["type"] in cues]
            offers += [(seat, action) for seat in SEATS for action in self.view(seat).legal]
        role, action = random.choice(offers)
        fields = {name: value for name, value in action.items() if name != "type"}
        return self.do(role, action["type"], ms=1000, **fields)

    def _seed(self):
        return self._random.randbytes(32).hex()

    def _decide(self, command):
        return self._keep(*commands.decide(self.match, command, self.now, self._seed))

    def _keep(self, match, events):
        self.match = match
        for event in events:
            head = (
                chain.Head(len(self.entries), self.entries[-1].hash)
                if self.entries
                else chain.Head()
            )
            self.entries.append(chain.link(head, event, self.now, "nonce")[0])
            if event.seed:
                self.seeds[len(self.entries)] = event.seed
        return events
