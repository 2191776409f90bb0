"""run.py, beside a project whose one dependency is there already, so that no network is needed."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.processes import ROOT

pytestmark = pytest.mark.once

INSTALLING = "Installing what Showrunner needs"
ECHO = "import os, sys; print(os.getpid(), *sys.argv[1:])"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a folder with spaces")
    shutil.copy(ROOT / "run.py", folder)
    (folder / "pyproject.toml").write_text('project.dependencies = ["pip"]')
    (folder / "requirements.txt").write_text("pip>=1")
    (folder / "manage.py").write_text(ECHO)
    assert INSTALLING in run(folder).stderr
    return folder


def run(project, *arguments):
    command, env = [sys.executable, project / "run.py", *arguments], {"PIP_NO_INDEX": "1"}
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("", "serve"), ("--port 9", "serve --port 9"), ("token me", "token me"), ("-h", "-h")],
)
def test_a_later_start_installs_nothing_and_hands_its_arguments_on(project, typed, meant):
    ended = run(project, *typed.split())
    assert (ended.stdout.split()[1:], ended.stderr) == (meant.split(), "")


def test_the_server_takes_over_its_process_and_so_gets_every_signal(project):
    with subprocess.Popen([sys.executable, project / "run.py"], stdout=subprocess.PIPE) as started:
        assert int(started.stdout.read().split()[0]) == started.pid


def test_the_server_is_told_what_the_host_typed(project):
    folder = {"cwd": project, "text": True}
    (project / "manage.py").write_text("import os; print(os.environ['SHOWRUNNER_COMMAND'])")
    try:
        told = subprocess.check_output([sys.executable, "run.py"], **folder)
        assert re.fullmatch(r"\S*python\S* run\.py\n", told)
        assert subprocess.check_output(told, shell=True, **folder) == told
    finally:
        (project / "manage.py").write_text(ECHO)


def test_new_pins_are_installed_and_a_failure_says_what_to_do(project):
    pins = project / "requirements.txt"
    pins.write_text("pip==0.0")
    failed = run(project)
    pins.write_text("pip>=2")
    mended = run(project)

    assert (failed.returncode, failed.stdout) == (1, "")
    assert failed.stderr.endswith("Check the internet, and try again.\n")
    assert mended.returncode == 0
    assert INSTALLING in mended.stderr


def test_an_old_python_is_told_so():
    as_old = "import sys; sys.version_info = (3, 9, 6); import run; run.main()"
    ended = subprocess.run([sys.executable, "-c", as_old], cwd=ROOT, capture_output=True, text=True)
    assert ended.stderr == "Showrunner needs Python 3.11 or later, and this is 3.9.\n"
