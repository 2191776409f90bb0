from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from tests.heats.parties import Party
from tests.support.waiting import until


def test_a_kill_as_a_round_starts_leaves_all_of_it_or_none(victim):
    party = Party(victim.api.stage(), 32)
    party.begin()
    party.finish_round()

    def start():
        with suppress(OSError, HTTPException):
            party.send("next", id="round 2")

    with ThreadPoolExecutor(1) as pool:
        pool.submit(start)
        party.heats()  # answered beside it, so the round has been asked for
        victim.process.kill()
    victim.revive()
    heats = party.next(id="round 2")
    assert (heats["round"], sum(row["points"] for row in heats["standings"])) == (2, 32)
    seats = [guest.view()["guest"]["seat"] for guest in party.guests.values()]
    assert len({(seat["stage"], seat["role"]) for seat in seats}) == 32
    party.do("close")


def test_tables_the_host_and_the_clocks_can_all_act_at_once(victim):
    """On PostgreSQL, locks that were taken in two orders would deadlock here."""
    party = Party(victim.api.stage(), 9)
    party.begin(options={"bid_seconds": 0.3, "result_seconds": 0.1})
    tables = [party.table(number) for number in range(1, 5)]
    waiting = party.guests[party.heats()["tables"][-1]["red"]]

    def play(table):
        while (view := table.view("red"))["phase"] != "finished":
            for move in view["legal"][:1]:
                assert table.send("red", move.pop("type"), **move).status in (200, 409)

    def direct():
        for turn in range(1000):
            if not party.heats()["tables"][turn % 4]["over"]:
                assert party.send("feature", table=turn % 4 + 1).status in (200, 409)
            if question := waiting.view()["audience"]["question"]:
                assert waiting.send("red", question["id"]).status in (200, 409)
            if all(table["over"] for table in party.heats()["tables"]):
                return

    with ThreadPoolExecutor(5) as pool:
        for job in [*(pool.submit(play, table) for table in tables), pool.submit(direct)]:
            job.result()
    # Blue never moved, so the heats' own upkeep has ended any table that the clock did not.
    until(lambda: all(table["over"] for table in party.heats()["tables"]))
    assert "forfeit" in {table.view()["ended"] for table in tables}
    party.do("close")
