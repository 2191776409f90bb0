"""Plays matches while it kills things at random, and compares the answers with the journal."""

import http.client
import json
import sys
import threading
import time
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from random import Random

from showrunner.engine.verify import verify
from tests.support.api import MOVES, SEATS
from tests.support.waiting import until

TABLES = 4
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


class Table:
    """One stage's host and contestants. They send again whatever gets no clear answer."""

    def __init__(self, servers, random):
        self.servers, self.random = servers, random
        self.stage = servers[0].api.stage()
        self.counts = Counter()
        self.actions = 0

    def play(self):
        """One match. Its journal must hold the acknowledged actions, in order, and no others."""
        seats = {"red": {"name": "Red"}, "blue": {"name": "Blue"}}
        made = self._send(
            "POST", f"stages/{self.stage.id}/matches", seats | self.random.choice(MATCHES)
        )
        assert made.status in (201, 409), made.content  # 409 if a first try went through
        acknowledged, give_up = [], time.monotonic() + LONGEST_MATCH_SECONDS
        while (view := self._view("host"))["phase"] != "finished":
            assert time.monotonic() < give_up, f"the match is stuck: {view}"
            if choice := self._choose(view):
                acknowledged += self._act(*choice)

        export = self._send("GET", f"matches/{view['match']}/audit")
        verify(export.content)
        entries = export.ok()["entries"]
        journal = [_as_action(entry) for entry in entries if "id" in entry["data"]]
        assert journal == acknowledged, json.dumps({"journal": journal, "answers": acknowledged})
        self.counts.update(
            {
                "matches verified": 1,
                "actions acknowledged, each once in the journal": len(acknowledged),
                "clocks that ran out": sum(entry["kind"] == "timeout" for entry in entries),
                "pauses for an outage": sum(entry["kind"] == "pause" for entry in entries),
            }
        )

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
        view = self._view(seat)
        moves = [move for move in view["legal"] if move["type"] in MOVES]
        # Large bets would end most matches within a turn or two.
        moves = [move for move in moves if move.get("amount", 0) <= 3]
        return moves and (seat, self.random.choice(moves), view["prompt"])

    def _act(self, role, action, prompt):
        self.actions += 1
        action = {**action, "id": str(self.actions)}
        path = f"stages/{self.stage.id}/actions/{action['type']}"
        answer = self._send("POST", path, {**action, "prompt": prompt}, role)
        assert answer.status in (200, 409), answer.content
        self.counts["actions refused as too late, none in the journal"] += answer.status == 409
        return [{"role": role, **action}] if answer.status == 200 else []

    def _view(self, role):
        return self._send("GET", f"stages/{self.stage.id}", role=role).ok()

    def _send(self, method, path, body=None, role="host"):
        tries = 0

        def attempt():
            nonlocal tries
            tries += 1
            try:
                api = self.random.choice(self.servers).api
                answer = api.send(method, path, body, self.stage.keys[role])
            except (OSError, http.client.HTTPException):
                return None
            return answer.status != 503 and answer

        answer = until(attempt, 120, f"an answer to {path}")
        self.counts["actions that had to be sent again"] += method == "POST" and tries > 1
        return answer


def _as_action(entry):
    fields = {
        name: entry["data"][name] for name in ("id", "card", "amount") if name in entry["data"]
    }
    return {"role": entry["actor"], "type": entry["kind"], **fields}


def soak(servers, victims, matches, seed, longest_calm=400, longest_outage=3.0):
    """Returns what it counted. `victims` are the processes to kill, each with a name.

    The calm between two kills is counted in actions, so that a slow machine gets on too.
    """
    random, kills = Random(seed), Counter()
    for server in servers:
        server.api  # noqa: B018 (its token is made while everything is up)
    tables = [Table(servers, Random(random.random())) for _ in range(min(TABLES, matches))]
    unplayed, is_over = iter(range(matches)), threading.Event()

    def run(table):
        while next(unplayed, None) is not None and not is_over.is_set():
            table.play()

    def play_on(games, actions):
        """False once every match is over."""
        goal = sum(table.actions for table in tables) + actions
        while True:
            ended, playing = wait(games, random.uniform(0, 0.05), FIRST_EXCEPTION)
            for game in ended:
                game.result()
            if not playing or sum(table.actions for table in tables) >= goal:
                return bool(playing)

    with ThreadPoolExecutor(len(tables)) as pool:
        games = [pool.submit(run, table) for table in tables]
        try:
            while play_on(games, actions=random.randint(1, longest_calm)):
                name, process = random.choice(victims)
                process.kill()
                kills[f"{name} killed"] += 1
                played = sum(table.counts["matches verified"] for table in tables)
                print(f"{name} killed after {played} matches", file=sys.stderr)
                time.sleep(random.uniform(0, longest_outage))
                process.start()
        finally:
            is_over.set()
    return sum((table.counts for table in tables), kills)


def victims_of(server):
    named = ("server", server.process), ("worker", server.worker), ("Redis", server.redis)
    return [(name, process) for name, process in named if process]
