"""Showrunner works when it is installed far from the checkout. This needs the package index."""

import re
import subprocess
import sys
from urllib.parse import urljoin

import pytest
from uv import find_uv_bin

from showrunner import __version__
from tests.support.processes import ROOT
from tests.support.servers import Server
from tests.support.sockets import Visitor

BUNDLES = (
    "set/set.css",
    "seasons/members.css",
    *("overlay/overlay.js", "overlay/overlay.css"),
    *("audience/phone.js", "audience/phone.css"),
    *("tablet/tablet.js", "tablet/tablet.css"),
)


def uv(*arguments):
    subprocess.run([find_uv_bin(), "--quiet", "--no-python-downloads", *arguments], check=True)


def wheel(folder):
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def installed(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    options = "--python", folder / "venv/bin/python", "--constraint", ROOT / "requirements.txt"
    uv("pip", "install", *options, request.param(folder))
    with Server(folder, [folder / "venv/bin/showrunner"], cwd=folder, PYTHONPATH="") as server:
        yield server


def test_the_command_knows_its_version_and_its_own_commands(installed):
    assert installed.run("--version").stdout == f"showrunner {__version__}\n"
    assert re.search(r"^ +serve .*^ +worker ", installed.run("--help").stdout, re.M | re.S)


@pytest.mark.parametrize("game", ["blind-bet", "blind-bid"])
def test_a_match_is_played_on_live_screens(installed, game):
    stage = installed.api.stage()
    stage.start(game)
    with Visitor().socket(stage.links["house"]) as overlay:
        assert "Red One" in overlay.reaches(stage.play_out()["version"]).html
    assert "Traceback" not in installed.process.output


def test_every_static_file_and_the_typeface_are_served(installed):
    static = ROOT / "static"
    for path in filter(lambda path: path.is_file(), static.rglob("*")):
        url = f"{installed.url}/static/{path.relative_to(static).as_posix()}"
        served, text = Visitor().open(url), path.read_text()
        if path.relative_to(static).as_posix() in BUNDLES:
            # These only import others, which the server writes into them.
            assert text.splitlines()[0] in served
            assert len(served) > len(text)
        else:
            assert served == text
    styles = f"{installed.url}/static/set/base.css"
    fonts = re.findall(r'url\("?([^")]*fonts/[^")]+)', Visitor().open(styles))
    assert fonts
    for font in fonts:
        assert installed.api.transport("GET", urljoin("/static/set/", font), {}, b"").status == 200


def test_a_stage_speaks_korean(installed):
    stage = installed.api.stage()
    stage.do("host", "settings", language="ko")
    assert "곧 시작합니다" in Visitor().open(stage.links["house"])
