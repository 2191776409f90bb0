"""What a phone loads: few files, compressed, kept for good, and with no view's thread."""

import gzip
import re

import pytest
from django.templatetags.static import static

from showrunner.web import access
from showrunner.web.asgi.audience import is_the_audiences
from showrunner.web.static import files, scripts, styles
from tests.support.static import LEFT_TO_DJANGO, get


@pytest.fixture
def only(monkeypatch):
    def these(**texts):
        found = {name: text.encode() for name, text in texts.items()}
        monkeypatch.setattr(files, "contents", lambda: found)

    return these


def test_the_overlay_names_one_style_sheet_and_one_script(stage, client):
    page = client.get(stage.path("house")).text
    named = set(re.findall(r'(?:href|src)="/static/\w+/([^"#]+)', page))
    assert named - {"set/icons.svg"} == {
        "overlay/overlay.css",
        "overlay/overlay.js",
    }


def test_a_hashed_address_is_compressed_and_kept_for_good():
    body, headers = get(static("live/clock.js"), accept_encoding="gzip, br")
    assert gzip.decompress(body) == files.contents()["live/clock.js"]
    assert "immutable" in headers["Cache-Control"]
    assert "javascript" in headers["Content-Type"]


@pytest.mark.parametrize("path", ["/static/live/clock.js", "/static/0123456789ab/live/clock.js"])
def test_any_other_address_is_answered_but_not_kept(path):
    body, headers = get(path)
    assert (body, headers["Cache-Control"]) == (files.contents()["live/clock.js"], "no-cache")


@pytest.mark.parametrize("path", ["/static/../manage.py", "/static/", "/x/live/clock.js"])
def test_nothing_else_is_a_static_file(path):
    assert get(path)[0] == LEFT_TO_DJANGO


def test_a_change_to_any_file_changes_the_hash(only):
    hashes = set()
    for text in ("a {}", "b {}"):
        only(**{"set/base.css": text})
        hashes.add(files.version.__wrapped__())
    assert len(hashes) == 2


def test_imported_styles_keep_their_order_their_media_and_their_pictures(only):
    only(
        **{
            "page/all.css": '@import "../games/*/t.css";\r\n@import "up.css" print;\r\n',
            "page/up.css": "u {}",
            "games/a/t.css": 'a { background: url("felt.png"); mask: url(#m); }',
            "games/b/t.css": "b {}",
        }
    )
    assert " ".join(styles.joined("page/all.css").split()) == (
        'a { background: url("../games/a/felt.png"); mask: url(#m); }b {} @media print { u {}}'
    )


def test_every_style_that_is_imported_exists():
    imports = [
        files.beside(name, path)
        for name in files.contents()
        if name.endswith(".css")
        for path in re.findall(r'@import "([^"*]+)"', files.text(name))
    ]
    assert imports
    assert set(imports) <= files.contents().keys()


@pytest.mark.parametrize("entry", scripts.JOINED)
def test_a_joined_script_has_no_import_or_export_that_was_not_understood(entry):
    left = re.findall(r"^(?:import|export)\b.*|import\.meta", scripts.joined(entry), re.MULTILINE)
    assert left == []


def test_only_a_stranger_loading_the_overlay_waits_for_the_stage(stage, settings):
    loading = [stage.path("house"), static("overlay/overlay.js"), "/uploads/a.webp", "/ping"]
    for cookies in ("", f"balancer=1; {settings.CSRF_COOKIE_NAME}=x"):
        assert all(is_the_audiences(path, cookies) for path in loading)
    for name in (settings.SESSION_COOKIE_NAME, access.WAY_BACK_COOKIE):
        assert not any(is_the_audiences(path, f"{name}=x") for path in loading)
    urgent = [f"{stage.path('house')}vmix.json", stage.path("red"), "/join", "/api/v1/stages"]
    assert not any(is_the_audiences(path, "") for path in urgent)


def test_phones_that_arrive_together_share_a_drawing_but_never_an_old_one(stage, client, time):
    stage.start("blind-bid", bid_seconds=20)
    assert client.get(stage.path("house")).context
    assert not client.get(stage.path("house")).context

    stage.do("host", "rename", seat="red", name="Mina")
    assert "Mina" in client.get(stage.path("house")).text
    time.passes(1)
    assert '"left_ms": 19000' in client.get(stage.path("house")).text
    stage.do("host", "renew", role="house")
    assert client.get(stage.path("house")).status_code == 404
