"""The roster's page and command."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from showrunner.models import Contestant
from showrunner.roster import storing
from tests.roster.sheets import CLEAN, ROSTER, read, xlsx


def stored():
    return list(Contestant.objects.values_list("name", "on_air", "seed"))


def previewed(console, text, **choices):
    """The fields of the form that would confirm it."""
    context = console.post("/roster/preview", {"text": text, **choices}).context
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


def test_the_hosts_choices_decide_what_is_stored(console):
    text = "Club night,,,\nZuname,Rufname,Elo,Kurz\nSilva,Ana,1500,A\nChen,Bo,1900,B\nFox,Cy,1700,C"
    assert 'id="import"' not in console.post("/roster/preview", {"text": text}).text
    choices = {"header": 2, "name": [1, 0, ""], "on_air": 3, "seed": 2, "order": "highest"}
    confirm(console, previewed(console, text, **choices, ticks="-3"))
    assert stored() == [("Ana Silva", "A", 2), ("Cy Fox", "C", 1)]


def test_a_guessed_column_can_be_turned_off(console):
    confirm(console, previewed(console, CLEAN, on_air="", seed=""))
    assert stored() == [(name, "", None) for name, _, _ in ROSTER]


@pytest.mark.parametrize(
    "choice",
    [{"header": -1}, {"name": "A"}, {"name": 256}, {"seed": -1}, {"order": "up"}, {"ticks": "1"}],
)
def test_a_damaged_choice_is_refused(console, choice):
    assert console.post("/roster/preview", {"text": CLEAN, **choice}).status_code == 400


def test_a_later_choice_does_not_hide_a_change_to_the_roster(console):
    seen = previewed(console, CLEAN)["seen"]
    Contestant.objects.create(name="Latecomer")
    form = previewed(console, CLEAN, seen=seen, replace="on") | {"replace": "on"}
    assert "has changed since this preview" in confirm(console, form).json()["error"]["message"]


def test_an_on_air_name_on_the_roster_is_pointed_out_unless_it_is_replaced(console):
    Contestant.objects.create(name="Bo Young", on_air="BO")
    warning = "Duplicate of an on-air name on the roster."
    assert console.post("/roster/preview", {"text": CLEAN}).text.count(warning) == 1
    assert warning not in console.post("/roster/preview", {"text": CLEAN, "replace": "on"}).text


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
