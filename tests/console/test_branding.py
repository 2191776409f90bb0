import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from showrunner import stages
from showrunner.models import Contestant
from showrunner.stages import branding
from tests.console.samples import opened, plain
from tests.support.static import LEFT_TO_DJANGO, get


@pytest.fixture
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return lambda: {path.name for path in tmp_path.glob("uploads/*")}


@pytest.fixture
def send(console, stage, uploads, django_capture_on_commit_callbacks):
    def send(part, picture=None, **fields):
        if picture is not None:
            fields["picture"] = SimpleUploadedFile("../../mine.png", picture)
        with django_capture_on_commit_callbacks(execute=True):
            return console.post(f"/stages/{stage.id}/branding/", {"part": part, **fields})

    return send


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


def test_a_photo_follows_its_name_and_is_noted_in_the_trail(send, stage):
    stage.start(red="Jun", blue="민아")
    send("photo", plain(), name=" 민아 ")
    assert now(stage).photos["민아"] in overlay(stage)
    noted = stage.entries("note")[-1]["data"]
    assert (noted["event"], noted["by"]) == ("branding", "host")


def test_the_page_offers_the_names_of_the_match_and_of_the_roster(console, stage):
    stage.set_up(red="Jun", blue={"bot": "easy"})
    Contestant.objects.create(name="Kim Mina", on_air="Mina")
    assert console.get(f"/stages/{stage.id}/branding/").context["names"] == ["Jun", "Mina"]


def test_one_photo_too_many_is_refused_and_leaves_no_file(send, stage, uploads, monkeypatch):
    monkeypatch.setattr(branding, "MOST_PHOTOS", 1)
    send("photo", plain(), name="Jun")
    assert send("photo", plain(), name="Mina").status_code == 409
    assert send("photo", plain(), name="Jun").status_code == 302
    assert uploads() == {now(stage).photos["Jun"]}


def test_deleting_the_photos_spares_the_logo(
    send, stage, uploads, django_capture_on_commit_callbacks
):
    send("logo", plain())
    send("photo", plain(), name="Jun")
    send("photo", plain(), name="Mina")
    stage.do("host", "close")
    with django_capture_on_commit_callbacks(execute=True):
        assert branding.delete_photos(stages.Caller("host", by="host")) == 2
    assert (now(stage).photos, uploads()) == ({}, {now(stage).logo})


def test_only_a_host_brands_a_stage(stage, client):
    answer = client.post(f"/stages/{stage.id}/branding/", {"part": "look", "title": "Mine"})
    assert "sign-in" in answer["Location"]
    assert now(stage).title == ""
