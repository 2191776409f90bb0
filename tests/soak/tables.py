"""A stage that plays match after match through the faults."""

import time

from tests.soak.sending import Sender
from tests.support.api import MOVES, SEATS

LONGEST_MATCH_SECONDS = 600
# Short enough for clocks to run out, and to be missed, in the middle of the faults.
MATCHES = (
    {"game": "blind-bet", "options": {"card_seconds": 1, "result_seconds": 0.05}},
    {"game": "blind-bid", "options": {"bid_seconds": 1, "result_seconds": 0.05}},
    {
        "game": "blind-bid",
        "blue": {"bot": "easy"},
        "options": {"cards": 9, "bot_seconds": 0, "result_seconds": 0.05},
    },
)


class Table(Sender):
    """One stage's host and contestants."""

    def __init__(self, servers, random):
        super().__init__(servers, random)
        self.stage = self.api.stage()

    def play(self):
        seats = {"red": {"name": "Red"}, "blue": {"name": "Blue"}}
        made = self.api.send(
            "POST", f"stages/{self.stage.id}/matches", seats | self.random.choice(MATCHES)
        )
        assert made.status in (201, 409), made.content  # 409 if a first try went through
        acknowledged, give_up = [], time.monotonic() + LONGEST_MATCH_SECONDS
        while (view := self.stage.view("host"))["phase"] != "finished":
            assert time.monotonic() < give_up, f"the match is stuck: {view}"
            if choice := self._choose(view):
                acknowledged += self._act(*choice)

        self.check(view["match"], acknowledged)

    def _choose(self, view):
        if view["phase"] == "lobby" or view["paused"]:
            return "host", {"type": "resume" if view["paused"] else "start"}, view["prompt"]
        if view["phase"] == "result":
            return self.random.choice(("host", "red")), {"type": "next"}, view["prompt"]
        seats = [s for s in SEATS if view["seats"][s]["to_move"] and not view["seats"][s]["bot"]]
        if not seats:
            time.sleep(0.01)
            return None
        seat = self.random.choice(seats)
        view = self.stage.view(seat)
        moves = [move for move in view["legal"] if move["type"] in MOVES]
        # Large bets would end most matches within a turn or two.
        moves = [move for move in moves if move.get("amount", 0) <= 3]
        return moves and (seat, self.random.choice(moves), view["prompt"])

    def _act(self, role, action, prompt):
        action = {**action, "id": self.new_id()}
        path = f"stages/{self.stage.id}/actions/{action['type']}"
        answer = self.api.send("POST", path, {**action, "prompt": prompt}, self.stage.keys[role])
        assert answer.status in (200, 409), answer.content
        self.counts["actions refused as too late, none in the journal"] += answer.status == 409
        return [{"role": role, **action}] if answer.status == 200 else []
