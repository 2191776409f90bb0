"""What each release stored opens whole in this one. See `freeze.py`."""

import csv
import gzip
import json
import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from showrunner import cli
from tests.support.api import Api, OverHttp, Stage
from tests.support.servers import SHOWRUNNER, Server
from tests.support.services import new_database
from tests.support.sockets import Visitor

RELEASES = sorted(facts.parent for facts in Path(__file__).parent.glob("*/facts.json"))

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_the_first_release_is_kept():
    assert RELEASES[0].name == "1.0.0"


@every_release
def test_its_exports_verify(release):
    exports = sorted((release / "exports").glob("*.json"))
    assert len(exports) >= 10
    assert [path.name for path in exports if cli.main(["verify", str(path)])] == []


@pytest.fixture
def reopened(release, tmp_path):
    """A server on that release's database file or, on PostgreSQL, on its backup."""
    data = tmp_path / "data"
    with ExitStack() as stack:
        if url := os.environ.get("DATABASE_URL"):
            url = stack.enter_context(new_database(url))
            env = {**os.environ, "SHOWRUNNER_DATA": str(data), "DATABASE_URL": url}
            env["DJANGO_SETTINGS_MODULE"] = "showrunner.settings"
            subprocess.run([*SHOWRUNNER, "restore", release / "backup.zip"], env=env, check=True)
        else:
            data.mkdir()
            stored = gzip.decompress((release / "showrunner.sqlite3.gz").read_bytes())
            (data / "showrunner.sqlite3").write_bytes(stored)
        yield stack.enter_context(Server(tmp_path, DATABASE_URL=url or ""))


def holds(now, then):
    """Whether all that was there is still there. A later version may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@every_release
def test_its_database_opens_and_its_unfinished_match_plays_on(release, reopened):
    facts = json.loads((release / "facts.json").read_text("utf-8"))
    api, host = Api(OverHttp(reopened.url), facts["stage"]["keys"]["host"]), Visitor()
    host.open(reopened.sign_in_link)

    for match in facts["winners"]:
        export = json.loads((release / "exports" / f"match-{match}.json").read_text("utf-8"))
        assert holds(api.audit(match), export)
        assert export["receipt"][:8] in host.open(f"{reopened.url}/matches/{match}/report")
    cup = facts["tournament"]
    page = host.open(f"{reopened.url}/tournaments/{cup['id']}/")
    assert cup["champion"] in page.partition('class="champion')[2][:200]

    if release.name != "1.0.0":
        check_the_season(host.open, reopened.url, facts["season"])
        check_the_party(api, facts["party"])

    stage = Stage(api, facts["stage"])
    assert holds(stage.view("red"), facts["view"])
    assert stage.play_out()["winner"] in ("red", "blue", "draw")


def check_the_season(open_, url, season):
    rows = csv.DictReader(open_(f"{url}/seasons/{season['id']}/standings.csv").splitlines())
    assert {row["Name"]: int(row["Points"]) for row in rows} == season["points"]


def check_the_party(api, party):
    stage = Stage(api, party["stage"])
    for route, answer in party["answers"].items():
        assert holds(api.send("GET", f"stages/{stage.id}/{route}").ok(), answer)
    seats = [stage.view(f"P{n}")["guest"]["seat"] for n in range(1, 6)]
    for table in party["answers"]["heats"]["tables"]:
        if not table["over"]:
            keys = {s["role"]: s["key"] for s in seats if s and s["stage"] == table["stage"]}
            Stage(api, {"id": table["stage"], "keys": keys, "links": {}}).play_out()
    assert api.send("POST", f"stages/{stage.id}/heats/finale", {"size": 2}).ok()["finale"]
