"""Every screen and sentence comes in Korean, with no gettext on the host's machine."""

import html
import re

import polib
import pytest

from showrunner import stages
from showrunner.stages import pairing
from showrunner.web import access
from tests.support.messages import KOREAN, merged_with_the_source

PROPER_NAMES = {"Showrunner", "Goofspiel", "English", "Chrome", "host", "UTC", "API"}
PROPER_NAMES |= {"JSON", "CSV", "xlsx", "UTF", "Windows", "Mac", "Shift", "JIS"}


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(KOREAN)


def korean(entry):
    return entry.msgstr_plural[0] if entry.msgid_plural else entry.msgstr


@pytest.mark.once
def test_every_message_in_the_source_is_translated():
    """To mend it: run `python -m tests.support.messages`, translate, and run that again."""
    merged = merged_with_the_source()
    assert merged.find("Showdown already decided")
    assert merged.find("That is not yours to do.")
    assert [entry.msgid for entry in merged.untranslated_entries() + merged.fuzzy_entries()] == []


def test_each_translation_keeps_its_values_and_markup(catalogue):
    def parts(text):
        return sorted(re.findall(r"%\(\w+\)s|%%|</?\w+[^>]*>", text))

    assert [
        e.msgid for e in catalogue if parts(e.msgid_plural or e.msgid) != parts(korean(e))
    ] == []


def test_the_compiled_catalogue_is_current(catalogue):
    assert KOREAN.with_suffix(".mo").read_bytes() == catalogue.to_binary()


def english_in(page):
    """Words that nobody marked for translation, in a page's text and labels."""
    markup = re.sub(r"<(script|style|code|kbd)\b.*?</\1>", "", page.content.decode(), flags=re.S)
    labels = re.findall(r'(?:aria-label|alt|title|placeholder|data-confirm)="([^"]*)"', markup)
    text = html.unescape(" ".join([re.sub(r"<[^>]*>", " ", markup), *labels]))
    words = set(re.findall(r"\b[A-Za-z]*[g-zG-Z][A-Za-z]{2,}\b", text))
    return words - PROPER_NAMES


@pytest.mark.parametrize("game", ["blind-bet", "blind-bid"])
def test_a_korean_stage_has_no_english_on_any_screen(api, console, game, settings):
    settings.TIME_ZONE = "UTC"
    stage = api.stage("큰 무대")
    stage.do("host", "settings", language="ko")
    with stages.changing(stage.id) as change:
        console.cookies[access.SEAT_COOKIE] = pairing.pair(change, "red", "Chrome").cookie
    match = stage.set_up(game, "빨강", "파랑")["match"]
    screens = [stage.path("host"), f"/play/{stage.id}/red/", stage.path("broadcast")]

    def check(paths):
        for path in paths:
            page = console.get(path)
            assert (page.status_code, english_in(page)) == (200, set()), path

    check(screens)
    stage.do("host", "start")
    check(screens)
    stage.play_out()
    check([*screens, f"/matches/{match}/", f"/matches/{match}/report", f"/matches/{match}/replay"])
    console.defaults["HTTP_ACCEPT_LANGUAGE"] = "ko"
    check(["/", "/join", f"/rules/{game}/", "/roster/", "/tournaments/", "/results/"])


def test_each_stage_has_its_own_language_and_the_api_stays_english(api, client):
    english, other = api.stage(), api.stage()
    other.do("host", "settings", language="ko")
    for stage, words in ((other, "곧 시작합니다"), (english, "Starting soon")):
        assert words in client.get(stage.path("house"), HTTP_ACCEPT_LANGUAGE="ko").content.decode()
    assert (
        other.send("host", "start").body["error"]["message"] == "There is no match on this stage."
    )
