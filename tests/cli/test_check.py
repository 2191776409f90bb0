"""`check` takes Django's own flags, and reports a bad set-up as the other commands do."""

import sys

import pytest

from tests.support.servers import Server, refusal

pytestmark = pytest.mark.once


@pytest.fixture
def check(tmp_path):
    manage = Server(tmp_path, (sys.executable, "manage.py"), DATABASE_URL="", REDIS_URL="")
    return lambda flags: manage.run("check", *flags.split(), check=False)


def test_it_takes_djangos_flags(check):
    done = check("auth showrunner --tag models --database default --fail-level INFO -v 2")
    assert (done.returncode, done.stderr) == (0, "")
    assert "no issues" in done.stdout
    assert "security" in check("--list-tags --deploy").stdout.split()
    assert "No module named 'nowhere'" in check("--settings nowhere").stderr


def test_a_warning_fails_it_only_at_that_level(check):
    warned, failed = check("--deploy"), check("--deploy --fail-level WARNING")
    assert (warned.returncode, failed.returncode) == (0, 1)
    assert "security.W004" in warned.stderr
    assert failed.stderr.startswith("showrunner: SystemCheckError")


def test_a_bad_set_up_or_tag_is_one_line(tmp_path):
    assert "REDIS_URL must look like" in refusal(tmp_path, "check", REDIS_URL="127.0.0.1")
    assert '"cards" tag' in refusal(tmp_path, "check", "--tag", "cards")
    (tmp_path / "file").touch()
    assert "cannot use the data folder" in refusal(tmp_path / "file", "check")
