from unittest.mock import Mock

import pytest
from django.test import Client
from PIL import Image

from showrunner import stages
from showrunner.stages import branding
from tests.console.samples import NAVY, lettering, opened, plain, saved, told
from tests.support.static import LEFT_TO_DJANGO, get


def now(stage):
    return stages.look(stage.id).stage


def overlay(stage):
    return Client().get(stage.path("house")).text


def test_a_title_and_an_accent_reach_the_overlay_as_text(send, stage):
    assert send("look", title="<b>Cup</b>", accent="#3FD0C9", has_accent="on").status_code == 302
    assert "&lt;b&gt;Cup&lt;/b&gt;" in overlay(stage)
    assert "--accent: #3fd0c9" in overlay(stage)

    send("look", title="", accent="#3fd0c9")
    assert (now(stage).title, now(stage).accent) == ("", "")


def test_a_refused_title_is_explained_and_still_in_the_form(send, stage):
    page = send("look", title="x" * 81, accent="#123456", has_accent="on")
    assert page.status_code == 400
    assert all(each in page.text for each in ("at most 80", "x" * 81, "#123456"))
    assert now(stage).accent == ""


@pytest.mark.parametrize(
    ("chosen", "shown"), [("#3fd0c9", "#3fd0c9"), ("#ffffff", "#ffffff"), ("#000000", "#808080")]
)
def test_only_an_accent_too_dark_to_read_is_lightened(chosen, shown):
    assert branding.legible(chosen) == shown


def test_a_dark_accent_is_lightened_on_the_overlay_however_it_was_set(stage):
    stage.do("host", "settings", accent="#000000")
    assert "--accent: #808080" in overlay(stage)


def test_a_logo_is_served_under_a_new_name_that_may_be_cached(send, stage, uploads):
    send("logo", plain())
    first = now(stage).logo_url
    picture, served = get(first)
    assert first in overlay(stage)
    assert opened(picture).format == "WEBP"
    assert served["Content-Type"] == "image/webp"
    assert "max-age=31536000" in served["Cache-Control"]

    send("logo", plain())
    assert get(first)[0] == LEFT_TO_DJANGO
    assert Client().get(first).status_code == 404
    assert uploads() == {now(stage).logo}

    send("logo", remove="")
    assert (now(stage).logo, uploads()) == ("", set())


@pytest.mark.parametrize(("picture", "words"), [(b"<svg/>", "SVG"), (None, "Choose a picture")])
def test_a_refused_upload_leaves_the_logo_as_it_was(send, stage, uploads, picture, words):
    send("logo", plain())
    page = send("logo", picture)
    assert page.status_code == 400
    assert words in page.text
    assert uploads() == {now(stage).logo}


def test_a_disk_that_takes_no_file_is_named_as_the_reason(send, stage, settings):
    settings.MEDIA_ROOT.write_text("in the way")
    page = send("logo", plain())
    assert (page.status_code, now(stage).logo) == (503, "")
    assert "disk is full" in page.text


@pytest.mark.parametrize(("plate", "alpha"), [(None, 255), ("always", 255), ("never", 0)])
def test_a_dark_logo_is_put_on_a_plate_unless_the_host_says_never(send, stage, plate, alpha):
    send("logo", saved(lettering(NAVY)), **{"plate": plate} if plate else {})
    logo = opened(get(now(stage).logo_url)[0])
    assert logo.getpixel((logo.width // 2, logo.height // 2))[3] == alpha


def test_the_page_does_not_say_that_a_blanked_overlay_shows_the_logo(send, stage):
    assert told(send("logo", plain())) == "Saved. The screens show it already."
    stage.do("host", "blank", on=True)
    assert told(send("logo", plain())) == "Saved."


def test_the_host_is_told_that_memory_ran_out(send, monkeypatch):
    monkeypatch.setattr(Image, "open", Mock(side_effect=MemoryError))
    page = send("logo", plain())
    assert page.status_code == 503
    assert "not enough free memory" in page.text


def test_only_a_host_brands_a_stage(stage, client):
    answer = client.post(f"/stages/{stage.id}/branding/", {"part": "look", "title": "Mine"})
    assert "sign-in" in answer["Location"]
    assert now(stage).title == ""
