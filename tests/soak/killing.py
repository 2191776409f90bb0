"""Plays matches while it kills things at random, and compares the answers with the journal."""

import sys
import threading
import time
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from random import Random

from tests.soak.heats import Heats
from tests.soak.tables import Table

TABLES = 4


def soak(servers, victims, matches, seed, longest_calm=400, longest_outage=3.0):
    """Returns what it counted. `victims` are the processes to kill, each with a name.

    The calm between two kills is counted in actions, so that a slow machine gets on too.
    """
    random, kills = Random(seed), Counter()
    for server in servers:
        server.api  # noqa: B018 (its token is made while everything is up)
    tables = [Table(servers, Random(random.random())) for _ in range(min(TABLES, matches))]
    people = min(12, matches - matches % 2)
    heats = Heats(servers, Random(random.random()), people, rounds=min(20, 1 + matches // 15))
    senders = [*tables, heats]
    unplayed, is_over = iter(range(matches)), threading.Event()

    def run(table):
        while next(unplayed, None) is not None and not is_over.is_set():
            table.play()

    def run_heats():
        for _ in range(heats.rounds):
            if not is_over.is_set():
                heats.play_round()

    def play_on(games, actions):
        """False once every match is over."""
        goal = sum(each.actions for each in senders) + actions
        while True:
            ended, playing = wait(games, random.uniform(0, 0.05), FIRST_EXCEPTION)
            for game in ended:
                game.result()
            if not playing or sum(each.actions for each in senders) >= goal:
                return bool(playing)

    with ThreadPoolExecutor(len(senders)) as pool:
        games = [*(pool.submit(run, table) for table in tables), pool.submit(run_heats)]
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
    return sum((each.counts for each in senders), kills)


def victims_of(server):
    named = ("server", server.process), ("worker", server.worker), ("Redis", server.redis)
    return [(name, process) for name, process in named if process]
