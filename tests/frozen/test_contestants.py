"""Evenings that 1.0.0 stored come to have contestants, and results as they stand.

`evenings-1.0.0.zip` is a backup that 1.0.0 made of:

- Spring Cup, closed with its evening. Eve missed her lobby. "Jonh" was fixed to "John" on stage.
  Di missed third place, which a corrected semi-final then undid, and missed it again.
- A best of 3 between "ana" and "Walk-in". Flo has since left the roster.
- Summer Cup, in which Gus is playing Zoë, who was entered late during its dry run.
- Photos of "Ana" (red), "BO" (blue) and "Nobody" (white), and on the second stage of "Ana" (green)
  and "Zoë" (yellow).
"""

import json
import os
import re
import subprocess
import zipfile
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from showrunner.engine.chain import digest
from tests.evenings.reading import plain, rows, table, unzipped
from tests.support.servers import SHOWRUNNER, Server
from tests.support.services import new_database
from tests.support.sockets import Visitor

BACKUP = Path(__file__).with_name("evenings-1.0.0.zip")


@contextmanager
def restored(backup, folder):
    with ExitStack() as stack:
        if url := os.environ.get("DATABASE_URL", ""):
            url = stack.enter_context(new_database(url))
        env = {**os.environ, "SHOWRUNNER_DATA": str(folder / "data"), "DATABASE_URL": url}
        env["DJANGO_SETTINGS_MODULE"] = "showrunner.settings"
        subprocess.run([*SHOWRUNNER, "restore", backup], env=env, check=True)
        server = stack.enter_context(Server(folder, DATABASE_URL=url))
        server.host = Visitor()
        server.host.open(server.sign_in_link)
        yield server


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    with restored(BACKUP, tmp_path_factory.mktemp("upgraded")) as server:
        yield server


def stored(backup, name):
    with zipfile.ZipFile(backup) as zipped:
        columns = json.loads(zipped.read("showrunner-backup.json"))["columns"][name]
        lines = zipped.read(f"tables/{name}.jsonl").splitlines()
    return [dict(zip(columns, json.loads(line), strict=True)) for line in lines]


def test_results_have_both_names_their_scores_and_every_walkover(upgraded):
    page = upgraded.host.open(f"{upgraded.url}/results/")
    shown = rows(page, "red", "blue", "winner", "score")
    assert [row[:3] for row in shown] == [
        ("Di", "Eve", "Di Walkover"),
        ("John", "Flo", "John"),
        ("Ana Silva Ana", "Di", "Ana Silva Forfeit"),
        ("Bo Chen Bo", "John", "John Corrected"),
        ("Di", "John", "Voided"),
        ("Di", "Bo Chen Bo", "Bo Chen Walkover"),
        ("Ana Silva Ana", "John", "John Forfeit"),
        ("Ana Silva ana", "Walk-in", "Walk-in"),
        ("Hal", "Ida", "Ida Forfeit"),
        ("Gus", "Zoë", "Being played"),
    ]
    assert shown[7][3] == "1 : 2 Games"
    assert len(rows(upgraded.host.open(f"{upgraded.url}/results/?q=silva"), "red")) == 3


def test_the_closed_evening_keeps_the_numbers_that_were_announced(upgraded):
    files = unzipped(upgraded.host.fetch(f"{upgraded.url}/results/evenings/1/zip"))
    assert table(files, "results.csv", "Number", "Round", "Winner") == [
        ("1", "Quarter-final 2", "Di"),
        ("2", "Quarter-final 4", "John"),
        ("3", "Semi-final 1", "Ana"),
        ("4", "Semi-final 2", "John"),
        ("", "Third place", ""),
        ("", "Third place", "Bo"),
        ("5", "Final", "John"),
        ("6", "", "Walk-in"),
    ]
    titles = [title for (title,) in table(files, "brackets.csv", "Round")]
    assert titles[:4] == ["Quarter-final", "Quarter-final 2", "Quarter-final", "Quarter-final 4"]


def test_no_chain_changes_and_no_photo_is_lost(upgraded, tmp_path):
    upgraded.run("backup", after := tmp_path / "after.zip")
    entries = stored(BACKUP, "showrunner_entry")
    assert stored(after, "showrunner_entry")[: len(entries)] == entries

    first, second = sorted(stored(BACKUP, "showrunner_stage"), key=lambda each: each["created_at"])
    one, two = first["photos"], second["photos"]
    people = stored(after, "tournaments_contestant")
    assert {(each["name"], each["photo"]) for each in people if each["photo"]} == {
        ("Ana Silva", two["Ana"]),
        ("Ana", one["Ana"]),
        ("Bo Chen", one["BO"]),
        ("Nobody", one["Nobody"]),
        ("Zoë", two["Zoë"]),
    }
    assert [each["name"] for each in people if not each["on_roster"]] == [
        *("Flo", "Walk-in", "Ana", "Nobody")
    ]


def test_a_latecomer_of_a_dry_run_who_went_on_to_play_stays_in_with_her_photo(upgraded):
    second = max(stored(BACKUP, "showrunner_stage"), key=lambda each: each["created_at"])
    bracket = upgraded.api.send("GET", f"stages/{second['id']}/tournament").ok()
    assert [(tie["title"], tie["blue"], tie["state"]) for tie in bracket["ties"][:2]] == [
        ("Semi-final 1", "Zoë", "playing"),
        ("Semi-final 2", "Ida", "played"),
    ]
    accesses = stored(BACKUP, "showrunner_access")
    (key,) = (e["key"] for e in accesses if (e["stage_id"], e["role"]) == (second["id"], "house"))
    assert second["photos"]["Zoë"] in upgraded.host.open(f"{upgraded.url}/watch/{key}/")

    page = upgraded.host.open(f"{upgraded.url}/tournaments/{bracket['id']}/entrants/")
    ticked = re.findall(r" checked>\s*(<bdi>.*?</bdi>)", page)
    assert [plain(each) for each in ticked] == ["Gus", "Hal", "Ida", "Zoë"]


def test_damaged_records_do_not_stop_the_upgrade_or_lose_a_sound_ruling(tmp_path):
    entries = stored(BACKUP, "showrunner_entry")
    call = next(each for each in entries if '"kind":"called"' in each["text"])
    call["text"] = json.dumps(json.loads(call["text"]) | {"data": {}})
    call["hash"] = digest(call["text"])
    next(each for each in entries if each["chain"].startswith("match:"))["text"] = "{"
    with zipfile.ZipFile(BACKUP) as sound, zipfile.ZipFile(tmp_path / "bad.zip", "w") as damaged:
        for name in sound.namelist():
            lines = "".join(f"{json.dumps(list(each.values()))}\n" for each in entries)
            damaged.writestr(name, lines if "showrunner_entry" in name else sound.read(name))
    with restored(tmp_path / "bad.zip", tmp_path) as server:
        winners = rows(server.host.open(f"{server.url}/results/"), "winner")
    assert len(winners) == 8
    assert winners[3] == ("John Corrected",)


@pytest.mark.parametrize(
    ("was", "fixed", "now"),
    [
        (("Jonh Smith", ""), "John Smith", ("John Smith", "")),
        (("Robert", ""), "Bob", ("Robert", "Bob")),
        (("Kim Min-a", ""), "DJ Mina", ("Kim Min-a", "DJ Mina")),
        (("Ana Silva Jr", ""), "Ana Silva", ("Ana Silva Jr", "Ana Silva")),
        (("Jonh Smith", "Jonh"), "John", ("Jonh Smith", "John")),
    ],
)
def test_a_name_fixed_on_a_stage_replaces_the_full_one_only_as_a_respelling(db, was, fixed, now):
    people = import_module("showrunner.tournaments.migrations.0003_link_contestants").People(apps)
    people.fix(person := people.add(*was), fixed)
    assert (person.name, person.on_air) == now
