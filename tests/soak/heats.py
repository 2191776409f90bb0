"""Guests who play heats through the faults, and predict the featured table meanwhile."""

from collections import Counter

from tests.heats.parties import Party
from tests.soak.sending import Sender
from tests.support.api import SEATS
from tests.support.waiting import until

CARDS = range(1, 10)


class Heats(Sender):
    def __init__(self, servers, random, people, rounds):
        super().__init__(servers, random)
        self.party, self.rounds = Party(self.api.stage(), people), rounds
        # The tables are played one after another, and the last one's clock must outlast its wait.
        self.party.create(rounds, options={"bid_seconds": 3600, "result_seconds": 0.05}).ok(201)
        self._standings, self._predictions = Counter(), Counter()

    def play_round(self):
        """The standings and the leaderboard must follow from what was acknowledged."""
        for listed in self.party.next(id=self.new_id())["tables"]:
            winner = self._play_at(listed)
            self._standings[listed[winner]] += 2
        standings = self.party.heats()["standings"]
        assert Counter({row["guest"]: row["points"] for row in standings}) == self._standings
        guests = self.party.guests
        assert Counter({id_: guest.points for id_, guest in guests.items()}) == self._predictions
        self.counts["rounds of heats, with the right standings"] += 1

    def _play_at(self, listed):
        table, acknowledged = self.party.table(listed["table"]), []
        table.keys["host"] = self.api.token
        while not (winner := table.view()["winner"]):  # level scores start the game over
            acknowledged += self._play_a_game(table, is_featured=listed["table"] == 1)
        self.check(listed["match"], acknowledged)
        return winner

    def _play_a_game(self, table, is_featured):
        hands = [self.random.sample(CARDS, len(CARDS)) for _ in SEATS]
        for turn, cards in enumerate(zip(*hands, strict=True), 1):
            until(lambda: table.view()["phase"] == "choosing", 120)
            assert table.view()["round"] == turn
            if is_featured:
                self._predict(*cards)
            for seat, card in zip(SEATS, cards, strict=True):
                move = {"card": card, "id": self.new_id()}
                # It is refused while an outage has the table paused.
                until(lambda s=seat, m=move: table.send(s, "play", **m).status == 200, 120)
                yield {"role": seat, "type": "play", **move}

    def _predict(self, red, blue):
        right = "tie" if red == blue else "red" if red > blue else "blue"
        for guest in self.party.guests.values():
            if guest not in self.party.players(1):
                answer = self.random.choice(("red", "blue", "tie"))
                guest.says(answer, id=self.new_id())
                self._predictions[guest.id] += (answer == right) * (300 if right == "tie" else 100)
                self.counts["guests' answers acknowledged, each scored"] += 1
