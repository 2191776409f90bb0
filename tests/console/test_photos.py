"""A contestant's photo, on the stage's Branding page and on their own."""

from unittest.mock import Mock

import pytest
from django.test import Client
from PIL import Image

from showrunner.lib import uploads as files
from showrunner.models import Contestant
from showrunner.stages import photos
from tests.console.samples import SHIRT, face_in, opened, plain, portrait, saved, told
from tests.support.static import get
from tests.tournaments.evenings import HOST

SHOWN = "Saved. The screens show it already."
TALL = saved(portrait())


def person(name, **fields):
    return Contestant.objects.create(name=name, **fields)


def fresh(contestant):
    return Contestant.objects.get(id=contestant.id)


def files_of(*people):
    return {file for each in map(fresh, people) for file in (each.photo, each.uncropped_photo)}


def shown(contestant):
    return opened(get(fresh(contestant).photo_url)[0]).convert("RGB")


def overlay(stage):
    return Client().get(stage.path("house")).text


@pytest.fixture
def mina(db):
    return person("Kim Mina", on_air="Mina")


@pytest.fixture
def crop(post):
    def crop(contestant, **fields):
        fields = {"seen": fresh(contestant).uncropped_photo_url, "zoom": 100, **fields}
        return post(f"/roster/{contestant.id}/crop", **fields)

    return crop


@pytest.fixture
def from_1_0_0(uploads):
    """A file as that release stored it: fitted to 720 by 720, and not cropped."""
    with files.stored(saved(portrait((405, 720)), "WEBP")) as file:
        return file


@pytest.mark.parametrize("typed", ["Mina", " mINA ", "kim  mina"])
def test_any_of_a_persons_names_means_them(send, stage, mina, typed):
    stage.start(red="Jun", blue="Mina")
    assert told(send("photo", plain(), name=typed)) == SHOWN
    assert fresh(mina).photo_url in overlay(stage)
    assert Contestant.objects.count() == 2
    noted = stage.entries("note")[-1]["data"]
    assert (noted["event"], noted["by"]) == ("branding", "host")


@pytest.mark.parametrize(
    ("red", "action", "fields"),
    [
        ("Jun", "pause", {}),
        ("Mina", "blank", {"on": True}),
        ("Mina", "slate", {"name": "standby"}),
        ("Mina", "abandon", {"reason": "Late"}),
    ],
)
def test_the_screens_are_not_said_to_show_what_they_do_not(send, stage, mina, red, action, fields):
    stage.start(red=red)
    stage.do("host", action, **fields)
    answer = send("photo", plain(), name="Mina")
    assert told(answer) == "Saved. The photo shows whenever Mina is on screen."


def test_a_name_that_nobody_has_is_kept_for_whoever_plays_under_it(send, stage):
    assert told(send("photo", plain(), name="ana")).startswith("Nobody is called ana yet.")
    ana = Contestant.objects.get(on_roster=False)
    stage.start(red="Ana")
    assert ana.photo_url in overlay(stage)


def test_a_shared_name_is_refused_with_a_link_to_each_persons_page(send, uploads):
    sams = [person("Sam Lee", on_air="Sam"), person("sam")]
    page = send("photo", plain(), name="SAM")
    assert page.status_code == 409
    assert all(f'href="/roster/{each.id}/"' in page.text for each in sams)
    assert (uploads(), Contestant.objects.count()) == (set(), 2)
    assert send("photo", plain(), name="Sam Lee").status_code == 302


def test_a_name_on_the_stage_is_not_taken_for_somebody_elses_on_the_roster(send, stage):
    stage.start(red="Jun")
    person("Jun Park", on_air="Jun")
    page = send("photo", plain(), name="Jun")
    assert [each.name for each in page.context["namesakes"]] == ["Jun Park", "Jun"]
    assert page.text.count("On this stage") == 1


@pytest.mark.parametrize("sent", [{"picture": b"<svg/>"}, {}, {"remove": ""}])
def test_a_refusal_adds_nobody_and_leaves_no_file(send, uploads, sent):
    assert send("photo", name="Ana", **sent).status_code == 400
    assert (uploads(), Contestant.objects.count()) == (set(), 0)


def test_one_photo_too_many_is_refused_on_both_pages(send, post, mina, uploads, monkeypatch):
    monkeypatch.setattr(photos, "MOST_PHOTOS", 1)
    send("photo", plain(), name="Jun")
    assert send("photo", plain(), name="Ana").status_code == 409
    assert "Remove one first" in told(post(f"/roster/{mina.id}/photo", plain()))
    assert send("photo", plain(), name="Jun").status_code == 302
    assert uploads() == files_of(Contestant.objects.exclude(id=mina.id).get())


def test_the_page_offers_the_names_that_still_need_a_photo(console, send, stage, mina):
    stage.set_up(red="Jun", blue={"bot": "easy"})
    person("Sam Lee", on_air="Sam"), person("Sam Ode", on_air="Sam")
    send("photo", plain(), name="Sam Lee")
    offered = console.get(f"/stages/{stage.id}/branding/").context["names"]
    assert offered == ["Jun", "Mina", "Sam Ode"]


def test_the_gallery_has_namesakes_and_removes_just_one(console, send, post, stage, uploads):
    sams = [person("<b>Sam"), person("<b>Sam"), person("<b>Sam", on_roster=False)]
    for each in sams:
        post(f"/roster/{each.id}/photo", plain())
    page = console.get(f"/stages/{stage.id}/branding/").text
    assert all(fresh(each).photo_url in page for each in sams)
    assert "<b>Sam" not in page
    assert told(send("photo", contestant=sams[1].id, remove="")) == "The photo is removed."
    assert uploads() == files_of(sams[0], sams[2])
    assert send("photo", contestant="x", remove="").status_code == 400
    assert send("photo", contestant=999_999, remove="").status_code == 404


def test_a_photo_is_removed_by_name(send, stage, mina, uploads):
    stage.start(red="Mina")
    send("photo", plain(), name="Mina")
    send("photo", name="kim mina", remove="")
    assert uploads() == set()
    assert "/uploads/" not in overlay(stage)


def test_a_photo_is_uploaded_replaced_and_removed_on_its_owners_page(console, post, mina, uploads):
    for _ in range(2):
        assert post(f"/roster/{mina.id}/photo", TALL)["Location"] == f"/roster/{mina.id}/"
    assert "SVG" in told(post(f"/roster/{mina.id}/photo", b"<svg/>"))
    assert uploads() == files_of(mina)
    assert fresh(mina).photo_url in console.get("/roster/").text
    post(f"/roster/{mina.id}/photo", remove="")
    assert (uploads(), files_of(mina)) == (set(), {""})


def test_a_crop_reaches_the_overlay_and_loses_nothing(post, crop, stage, mina, uploads):
    stage.start(red="Mina")
    post(f"/roster/{mina.id}/photo", TALL)
    first, at_first = shown(mina), fresh(mina)
    assert face_in(first).getbbox()

    crop(mina, down=100, zoom=200)
    assert shown(mina).size == (180, 180)
    assert shown(mina).getpixel((90, 5)) == pytest.approx(SHIRT, abs=6)
    assert fresh(mina).photo_url in overlay(stage)
    assert fresh(mina).uncropped_photo not in overlay(stage)
    assert uploads() == files_of(mina)

    crop(mina, **at_first.crop)
    assert shown(mina) == first


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        *(({"zoom": each}, "could not be read") for each in ("", "0", "nan", "401", "x")),
        ({"down": -1}, "could not be read"),
        ({"across": "inf"}, "could not be read"),
        ({"seen": "/uploads/an-earlier-photo.webp"}, "has been changed"),
    ],
)
def test_a_crop_that_makes_no_sense_changes_nothing(post, crop, mina, uploads, fields, words):
    post(f"/roster/{mina.id}/photo", TALL)
    stored = uploads()
    assert words in told(crop(mina, **fields))
    assert uploads() == stored == files_of(mina)


def test_a_photo_that_is_replaced_while_it_is_cropped_stays(post, crop, mina, uploads, monkeypatch):
    post(f"/roster/{mina.id}/photo", TALL)
    cut = photos.crops.cut

    def replace_then_cut(*arguments):
        monkeypatch.setattr(photos.crops, "cut", cut)
        photos.set_photo(mina.id, HOST, plain())
        return cut(*arguments)

    monkeypatch.setattr(photos.crops, "cut", replace_then_cut)
    assert "has been changed" in told(crop(mina))
    assert (shown(mina).size, uploads()) == ((30, 30), files_of(mina))


def test_a_missing_file_is_not_called_a_full_disk(crop, db):
    assert "file is missing" in told(crop(person("Ana", photo="gone.webp")))


def test_a_photo_from_1_0_0_shows_and_can_be_cropped(console, post, crop, stage, from_1_0_0):
    ana, twin = person("Ana", photo=from_1_0_0), person("Ana B", photo=from_1_0_0)
    stage.start(red="Ana")
    assert from_1_0_0 in overlay(stage)
    assert from_1_0_0 in console.get(f"/roster/{ana.id}/").text

    crop(ana, down=0)
    post(f"/roster/{twin.id}/photo", remove="")
    assert shown(ana).size == (405, 405)
    assert face_in(shown(ana)).getbbox() == pytest.approx((150, 50, 255, 181), abs=2)
    crop(ana, down=100)
    assert face_in(shown(ana)).getbbox() is None


def test_a_full_disk_and_too_little_memory_are_named_on_both_pages(
    send, post, mina, settings, monkeypatch
):
    settings.MEDIA_ROOT.write_text("in the way")
    for words in ("disk is full", "not enough free memory"):
        page = send("photo", plain(), name="Ana")
        assert (page.status_code, words in page.text) == (503, True)
        assert words in told(post(f"/roster/{mina.id}/photo", plain()))
        monkeypatch.setattr(Image, "open", Mock(side_effect=MemoryError))
    assert (Contestant.objects.get(), files_of(mina)) == (mina, {""})


def test_deleting_the_photos_takes_every_file_but_the_logo(
    send, crop, stage, uploads, from_1_0_0, django_capture_on_commit_callbacks
):
    before = uploads()
    send("logo", plain())
    logo = uploads() - before
    stage.start(red="Jun")
    send("photo", plain(), name="Jun")
    person("Ana", photo=from_1_0_0)
    crop(person("Ana", photo=from_1_0_0))
    stage.do("host", "abandon", reason="Late")
    stage.do("host", "close")
    assert len(uploads()) == 5
    with django_capture_on_commit_callbacks(execute=True):
        photos.delete_all(HOST)
    assert (uploads(), files_of(*Contestant.objects.all())) == (logo, {""})
