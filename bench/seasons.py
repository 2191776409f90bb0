"""python -m bench.seasons: the time and the queries of a season's pages, with 10,000 matches."""

import os
import statistics
import tempfile
from functools import partial
from time import perf_counter

PEOPLE, EVENINGS, MATCHES_EACH = 120, 40, 250
RUNS = 15


def main() -> None:
    from django.test import Client

    from showrunner import accounts
    from showrunner.seasons import upkeep
    from tests.seasons import club
    from tests.support.api import Api, InProcess

    stage = Api(InProcess(), accounts.new_token(accounts.named("host"))).stage()
    people, season, host = club.members(PEOPLE), club.start(best_evenings=6), Client()
    club.store_evenings(stage, people, EVENINGS, MATCHES_EACH)
    host.force_login(accounts.named("host"))

    def load(client: Client, path: str) -> None:
        assert client.get(path).status_code == 200

    def show_slate() -> None:
        stage.do("host", "slate", name="season")
        load(Client(), stage.path("house"))

    page, members = f"/seasons/{season.id}/", f"/members/{season.key}/"
    report("Standings", partial(load, host, page))
    report("A contestant", partial(load, host, f"{page}{people[0].id}/"))
    report("The CSV", partial(load, host, f"{page}standings.csv"))
    report("Members' standings", partial(load, Client(), members))
    report("Members' contestant", partial(load, Client(), f"{members}{people[0].id}/"))
    report("Upkeep", upkeep.run)
    report("Calling up the slate, and loading the overlay", show_slate)
    report("Upkeep with the slate on air", upkeep.run)


def report(name: str, do) -> None:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    seconds = []
    for _ in range(RUNS):
        began = perf_counter()
        do()
        seconds.append(perf_counter() - began)
    with CaptureQueriesContext(connection) as queries:
        do()
    print(f"{name}: median {1000 * statistics.median(seconds):.0f} ms, {len(queries)} queries")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"SHOWRUNNER_DATA": folder, "DJANGO_SETTINGS_MODULE": "showrunner.settings"}
        from showrunner.cli import startup

        startup.open_database()
        main()
