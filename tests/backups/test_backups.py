"""These run the real commands. With DATABASE_URL, they also cross to SQLite and back."""

import json
import os
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random
from zipfile import ZipFile

import pytest
from django.db import connection

from showrunner import cli
from showrunner.backups import archive, tables
from showrunner.engine.verify import verify
from showrunner.models import Entry
from tests.audit.forging import saved
from tests.support.api import Api, OverHttp
from tests.support.servers import ROOT, Server, new_database
from tests.support.sockets import Visitor

POSTGRESQL = os.environ.get("DATABASE_URL", "")


class Machine:
    """An empty data folder and database."""

    def __init__(self, folder, url):
        self.folder, self.data, self.url = folder, folder / "data", url
        folder.mkdir()

    def run(self, *arguments):
        env = os.environ | {"SHOWRUNNER_DATA": str(self.data), "DATABASE_URL": self.url}
        env["DJANGO_SETTINGS_MODULE"] = "showrunner.settings"
        command = [sys.executable, "manage.py", *map(str, arguments)]
        return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)

    def do(self, *arguments):
        done = self.run(*arguments)
        assert (done.returncode, done.stderr) == (0, "")

    def refusal(self, *arguments):
        done = self.run(*arguments)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
        return done.stderr


@pytest.fixture
def machine(tmp_path):
    with ExitStack() as stack:

        def new(name, *, sqlite=False):
            url = stack.enter_context(new_database(POSTGRESQL)) if POSTGRESQL and not sqlite else ""
            return Machine(tmp_path / name, url)

        yield new


@pytest.fixture(scope="module")
def backup(server, tmp_path_factory):
    server.api.stage().start()
    path = tmp_path_factory.mktemp("backup") / "show.zip"
    server.run("backup", path)
    return path


def members(path):
    with ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def edited(path, to, **manifest):
    content = members(path)
    content[archive.MANIFEST] = json.dumps(json.loads(content[archive.MANIFEST]) | manifest)
    return zipped(to, content)


def zipped(path, content):
    with ZipFile(path, "w") as file:
        for name, member in content.items():
            file.writestr(name, member)
    return path


def test_a_match_backed_up_under_play_is_finished_on_another_machine(server, machine, tmp_path):
    stage, busy, path = server.api.stage(), server.api.stage(), tmp_path / "show.zip"
    stage.start("blind-bid", red="김하나", cards=9)
    stage.pick(9, 1)
    stage.do("host", "next")
    tablet = Visitor().take_seat(stage.links["red"])
    stage.do("red", "play", card=4, id="once")
    console, before = Visitor(), stage.view("red")
    console.open(
        server.run("link", "--port", server.port).stdout.strip().replace("localhost", "127.0.0.1")
    )
    (server.folder / "data/uploads").mkdir(exist_ok=True)
    (server.folder / "data/uploads/logo.png").write_bytes(b"\x89PNG")

    busy.start("blind-bid", best_of=5)
    with ThreadPoolExecutor(1) as pool:
        done = threading.Event()
        playing = pool.submit(play_until, busy, done)
        try:
            server.run("backup", path)
        finally:
            done.set()
        assert playing.result() > 0

    spare = machine("spare")
    spare.do("restore", path)
    with Server(spare.folder, DATABASE_URL=spare.url, REDIS_URL="") as restored:
        stage.api = busy.api = Api(OverHttp(restored.url), server.api.token)
        assert stage.do("red", "play", card=4, id="once") | {"version": 0} == before | {
            "version": 0
        }
        for role, visitor, page in [
            ("red", tablet, tablet.url),
            ("host", console, stage.links["host"]),
        ]:
            assert f'data-role="{role}"' in visitor.open(page.replace(server.url, restored.url))
        assert (spare.data / "uploads/logo.png").read_bytes() == b"\x89PNG"
        stage.play_out()
        assert verify(saved(stage.audit())).beats
        busy.entries("ended")
        assert verify(saved(busy.audit())).beats
        assert "not empty" in spare.refusal("restore", path)


def play_until(stage, done):
    random, steps = Random(0), 0
    while not done.is_set():
        steps += 1
        if stage.step(random)["phase"] == "finished":
            stage.start("blind-bid", best_of=5)
    return steps


def test_a_backup_is_of_one_moment_and_holds_up_no_tap(transactional_db, stage, tmp_path):
    stage.start("blind-bid", best_of=5)
    random, path = Random(0), tmp_path / "show.zip"
    counted = Entry.objects.count(), stage.view()["version"]

    def tap():
        stage.step(random)
        connection.close()

    with ThreadPoolExecutor(1) as pool, archive.writing(path) as backup:
        add_table = backup.add_table
        backup.add_table = lambda *table: (pool.submit(tap).result(), add_table(*table))
        tables.dump(backup)
    with archive.reading(path) as backup:
        (row,) = backup.rows("showrunner_stage")
        version = row[backup.manifest.columns["showrunner_stage"].index("version")]
        assert (len(list(backup.rows("showrunner_entry"))), version) == counted
    assert stage.view()["version"] > version


def test_a_backup_comes_back_the_same_from_either_database(backup, machine, tmp_path):
    path = backup
    for sqlite in (True, False) if POSTGRESQL else (True,):
        spare = machine(f"sqlite-{sqlite}", sqlite=sqlite)
        spare.do("restore", path)
        spare.do("backup", path := tmp_path / f"sqlite-{sqlite}.zip")
        found, wanted = (
            {name: sorted(member.splitlines()) for name, member in members(each).items()}
            for each in (path, backup)
        )
        assert found == wanted


@pytest.mark.once
def test_a_backup_of_an_earlier_shape_is_restored_and_then_migrated(machine, tmp_path):
    old, new = machine("old", sqlite=True), machine("new", sqlite=True)
    old.do("migrate", "contenttypes", "0001")
    with closing(sqlite3.connect(old.data / "showrunner.sqlite3")) as database, database:
        # `name` is a column that the next migration drops.
        database.execute(
            "INSERT INTO django_content_type (name, app_label, model) VALUES ('Old', 'a', 'b')"
        )
    old.do("backup", tmp_path / "old.zip")
    new.do("restore", tmp_path / "old.zip")
    new.do("token", "host")
    with closing(sqlite3.connect(new.data / "showrunner.sqlite3")) as database:
        assert (2, "a", "b") in database.execute("SELECT * FROM django_content_type").fetchall()


def test_a_restore_that_fails_half_way_leaves_nothing_behind(backup, machine, tmp_path):
    content = members(backup)
    content["tables/showrunner_stage.jsonl"] = b""
    spare = machine("spare")
    assert "cannot restore" in spare.refusal("restore", zipped(tmp_path / "bad.zip", content))
    assert list(spare.data.iterdir()) == []
    spare.do("restore", backup)
    if POSTGRESQL:
        beside = Machine(tmp_path / "beside", spare.url)
        assert "database is not empty" in beside.refusal("restore", backup)
        assert list(beside.data.iterdir()) == []


@pytest.mark.once
def test_a_backup_from_a_later_version_is_refused(backup, machine, tmp_path):
    later = edited(backup, tmp_path / "later.zip", migrations=["showrunner.9999_future"])
    assert "later version" in machine("spare").refusal("restore", later)


@pytest.fixture
def refusal(tmp_path, monkeypatch, capsys):
    """For what is refused before Django is set up."""
    monkeypatch.setenv("SHOWRUNNER_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("DATABASE_URL", raising=False)

    def refusal(*arguments):
        assert cli.main([*map(str, arguments)]) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert list(tmp_path.glob("data/*")) == []
        return line

    return refusal


def test_a_file_that_is_cut_short_missing_or_something_else_is_refused(backup, refusal, tmp_path):
    path, whole = tmp_path / "bad.zip", backup.read_bytes()
    assert "No such file" in refusal("restore", path)
    for content in (b"", b"name,seed\n", whole[:-30], whole[: len(whole) // 2]):
        path.write_bytes(content)
        assert "damaged" in refusal("restore", path)
    assert "later version" in refusal("restore", edited(backup, path, format=2))


def test_no_flipped_bit_changes_what_would_be_restored(tmp_path):
    def contents(path):
        with archive.reading(path) as backup:
            return backup.manifest, list(backup.rows("t"))

    path = tmp_path / "show.zip"
    with archive.writing(path) as backup:
        backup.add_table("t", ["a"], [[1], [2]])
    whole, wanted, refused = path.read_bytes(), contents(path), 0
    for place, byte in enumerate(whole):
        path.write_bytes(whole[:place] + bytes([byte ^ 1 << place % 8]) + whole[place + 1 :])
        try:
            assert contents(path) == wanted
        except archive.Unusable:
            refused += 1
    assert refused > len(whole) / 2


@pytest.mark.parametrize("name", ["../outside", "uploads/../../outside", "showrunner.sqlite3"])
def test_a_backup_cannot_write_outside_the_uploads(backup, refusal, tmp_path, name):
    path = zipped(tmp_path / "bad.zip", members(backup) | {name: b"x"})
    assert "damaged" in refusal("restore", edited(path, path, files=[name]))


def test_backing_up_an_empty_folder_leaves_it_empty(refusal, tmp_path):
    assert "nothing to back up" in refusal("backup", tmp_path / "show.zip")


def test_a_path_that_windows_cannot_print_to_a_log_is_no_failure(backup, machine, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    machine("하나").do("restore", backup)


def test_a_backup_replaces_only_a_backup_and_only_once_it_is_whole(backup, tmp_path):
    notes, earlier = tmp_path / "notes.txt", tmp_path / "show.zip"
    notes.write_text("mine")
    earlier.write_bytes(backup.read_bytes())
    with pytest.raises(archive.Unusable, match="not a backup"), archive.writing(notes):
        pass
    with pytest.raises(OSError, match="full"), archive.writing(earlier):
        raise OSError("the disk is full")
    assert (notes.read_text(), earlier.read_bytes()) == ("mine", backup.read_bytes())
    assert sorted(tmp_path.iterdir()) == [notes, earlier]
