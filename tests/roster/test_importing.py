"""The roster's page and command."""

import os
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from showrunner.models import Contestant
from showrunner.roster import storing
from tests.roster.sheets import CLEAN, ROSTER, read, xlsx
from tests.support.processes import ROOT
from tests.support.servers import SHOWRUNNER


def stored():
    return list(Contestant.objects.values_list("name", "on_air", "seed"))


def previewed(console, text):
    """The fields of the form that would confirm it."""
    context = console.post("/roster/preview", {"text": text}).context
    return {"lines": context["lines"], "seen": context["seen"]}


def confirm(console, form):
    return console.post("/roster/import", form)


def test_nothing_is_stored_until_the_preview_is_confirmed(console):
    form = previewed(console, CLEAN)
    assert stored() == []
    assert confirm(console, form)["HX-Redirect"] == "/roster/"
    assert stored() == ROSTER


@pytest.mark.parametrize("extra", [{}, {"replace": "on"}])
def test_confirming_twice_imports_once(console, extra):
    Contestant.objects.create(name="Ana")
    form = previewed(console, CLEAN) | extra
    assert [confirm(console, form).status_code for _ in range(2)] == [200, 200]
    assert stored() == ([] if extra else [("Ana", "", None)]) + ROSTER


def test_confirmations_that_arrive_together_import_once(transactional_db):
    lines, seen, together = read(CLEAN).lines, storing.fingerprint([]), threading.Barrier(4)

    def store(_):
        with closing(connection):
            connection.ensure_connection()
            together.wait()
            storing.store(lines, seen=seen)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(store, range(4)))
    assert stored() == ROSTER


def test_the_same_names_can_be_added_again_on_purpose(console):
    for _ in range(2):
        confirm(console, previewed(console, CLEAN))
    assert stored() == ROSTER * 2
    assert console.get("/roster/").text.count(">Duplicate<") == 6 + 4


def test_a_preview_of_a_roster_that_has_since_changed_replaces_nobody(console):
    form = previewed(console, CLEAN) | {"replace": "on"}
    Contestant.objects.create(name="Latecomer")
    assert "has changed since this preview" in confirm(console, form).json()["error"]["message"]
    assert stored() == [("Latecomer", "", None)]


@pytest.mark.parametrize(
    "lines",
    [
        *("", "[]", "7", "[[1]]", '[[1, "Ana", "", 1], [2, "", "", null]]', '[[1, "Ana", 2, 1]]'),
        *('[[1, ["Ana"], "", 1]]', '[[1, "Ana", "", -1]]', '[[1, "\\ud800", "", 1]]'),
    ],
)
def test_a_damaged_confirmation_stores_nothing(console, lines):
    assert confirm(console, previewed(console, "Ana") | {"lines": lines}).status_code == 400
    assert stored() == []


def test_a_workbook_is_uploaded_with_the_sheet_to_read(console):
    def upload(**fields):
        file = SimpleUploadedFile("names.csv", xlsx(Friday=[["Ana"]], Saturday=[["Bo"]]))
        return console.post("/roster/preview", {"file": file, **fields}).text

    assert "Several sheets could be the roster" in upload()
    assert "<bdi>Bo</bdi>" in upload(sheet="Saturday")


def test_names_stay_text_in_previews_refusals_and_the_list(console):
    name = '"><img src=x>'
    pages = [
        console.post("/roster/preview", {"text": f"A{name}\nA{name}{more}"}) for more in "\n\a"
    ]
    contestant = Contestant.objects.create(name=name)
    pages += [console.get("/roster/"), console.get(f"/roster/{contestant.id}/")]
    for page in pages:
        assert "&lt;img src=x&gt;" in page.text
        assert "<img src=x" not in page.text


def test_an_edit_is_checked_and_a_refused_one_keeps_what_was_typed(console):
    url = f"/roster/{Contestant.objects.create(name='Ana').id}/"
    refused = console.post(url, {"name": "Ana Silva", "seed": "top"}).text
    assert 'value="Ana Silva"' in refused
    assert "A seed is a whole number" in refused
    assert stored() == [("Ana", "", None)]
    console.post(url, {"name": " Ana\xa0Silva ", "on_air": "Ana", "seed": "#3"})
    assert stored() == [("Ana Silva", "Ana", 3)]


def test_one_of_two_namesakes_is_removed_and_then_everyone(console):
    first, _second = (Contestant.objects.create(name="Ana", seed=n) for n in (1, 2))
    for _ in range(2):
        assert console.post(f"/roster/{first.id}/remove").status_code == 200
    assert stored() == [("Ana", "", 2)]
    assert console.get(f"/roster/{first.id}/").status_code == 404
    console.post("/roster/clear")
    assert stored() == []


@pytest.fixture
def command(tmp_path):
    """`showrunner roster` on a file with this content, where the console knows only ASCII."""

    def run(content, *options):
        (tmp_path / "sheet").write_bytes(content)
        env = {**os.environ, "SHOWRUNNER_DATA": str(tmp_path / "data"), "PYTHONIOENCODING": "ascii"}
        env |= {"DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "showrunner.settings"}
        arguments = [*SHOWRUNNER, "roster", tmp_path / "sheet", *options]
        return subprocess.run(arguments, capture_output=True, encoding="utf-8", env=env, cwd=ROOT)

    return run


@pytest.mark.once
def test_check_prints_only_names_and_needs_no_data_folder(command, tmp_path):
    done = command("이름\n김민준\nBo\nBo".encode("cp949"), "--check")
    assert (done.returncode, done.stdout) == (0, "김민준\nBo\nBo\n")
    assert "Duplicate name" in done.stderr
    assert not (tmp_path / "data").exists()


@pytest.mark.once
def test_the_command_imports_a_whole_file_or_none_of_it(command):
    refused = command(b"Name,Seed\nAna,1\nBo,x")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr.startswith("showrunner: Row 3")
    assert command(CLEAN.encode()).stdout == "Imported 3. The roster now has 3.\n"
