"""A season of matches that 1.0.0 stored, through a backup and back."""

import re
from urllib.parse import urlsplit

import pytest

from tests.frozen.test_contestants import restored
from tests.support.processes import ROOT
from tests.support.waiting import until


@pytest.mark.once
def test_released_matches_get_records_and_a_backup_keeps_the_season(tmp_path):
    with restored(ROOT / "tests/frozen/1.0.0/backup.zip", tmp_path / "old") as server:
        new, host = f"{server.url}/seasons/new/", server.host
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', host.open(new))[1]
        form = {"name": "Old times", "is_running": "on", "runs_from": 1}
        page = host.open(new, {"csrfmiddlewaretoken": token, **form})
        own = host.url
        members = urlsplit(re.search(r'value="(\S+/members/\S+)"', page)[1]).path
        until(lambda: "still being read" not in host.open(own))
        before = _content(host.open(server.url + members))
        server.run("backup", tmp_path / "backup.zip")
    assert "Biggest pot" in before
    assert "Biggest pile" in before
    with restored(tmp_path / "backup.zip", tmp_path / "new") as server:
        assert _content(server.host.open(server.url + members)) == before


def _content(page):
    return page.partition("<main")[2]
