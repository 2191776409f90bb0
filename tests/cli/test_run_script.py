"""run.py, beside a small project and a package index of its own, so that no network is needed."""

import os
import re
import shutil
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import run as script
from tests.support.processes import ROOT, free_port, needs_signals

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


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    """It has a wheel of `dice`, and only the source of `cards`."""
    folder = tmp_path_factory.mktemp("index")
    for path in ("pip/pip-1.tar.gz", "cards/cards-1.tar.gz", "dice/dice-1-py3-none-any.whl"):
        (folder / path).parent.mkdir()
        (folder / path).touch()
    with zipfile.ZipFile(folder / path, "w") as wheel:
        wheel.writestr("dice-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: dice\nVersion: 1")
        wheel.writestr("dice-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("dice-1.dist-info/RECORD", "")
    files = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def run(project, *arguments, index=None):
    env = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    env |= {"PIP_CONFIG_FILE": os.devnull, "PIP_RETRIES": "1", "PIP_NO_CACHE_DIR": "1"}
    env |= {"PIP_INDEX_URL": index} if index else {"PIP_NO_INDEX": "1"}
    command = [sys.executable, project / "run.py", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True)


@pytest.fixture
def needing(project):
    """Starts it with one more dependency."""
    before = {path: path.read_text() for path in project.glob("*.t*")}

    def start(name, index):
        (project / "pyproject.toml").write_text(f'project.dependencies = ["pip", "{name}"]')
        (project / "requirements.txt").write_text(f"pip>=1\n{name}==1")
        return run(project, index=index)

    yield start
    for path, text in before.items():
        path.write_text(text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("", "serve"), ("--port 9", "serve --port 9"), ("token me", "token me"), ("-h", "-h")],
)
def test_a_later_start_installs_nothing_and_hands_its_arguments_on(project, typed, meant):
    ended = run(project, *typed.split())
    assert (ended.stdout.split()[1:], ended.stderr) == (meant.split(), "")


@needs_signals
def test_the_server_takes_over_its_process_and_so_gets_every_signal(project):
    with subprocess.Popen([sys.executable, project / "run.py"], stdout=subprocess.PIPE) as started:
        assert int(started.stdout.read().split()[0]) == started.pid


def test_the_server_is_told_what_the_host_typed(project):
    folder = {"cwd": project, "text": True}
    (project / "manage.py").write_text("import os; print(os.environ['SHOWRUNNER_COMMAND'])")
    try:
        told = subprocess.check_output([sys.executable, "run.py"], **folder)
        assert re.fullmatch(r"\S*python\S* run\.py\n", told)
        assert subprocess.check_output(told.strip(), shell=True, **folder) == told
    finally:
        (project / "manage.py").write_text(ECHO)


def test_a_new_pin_is_installed_step_by_step_once_the_network_is_back(needing, index):
    failed = needing("dice", f"http://127.0.0.1:{free_port()}")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert failed.stderr.endswith(f"{script.OFFLINE}\n")

    mended = needing("dice", index)
    assert mended.returncode == 0
    assert re.fullmatch(rf"{INSTALLING}.*\n(  \w.*\n)+Installed. Starting...\n", mended.stderr)


def test_a_package_with_no_wheel_is_named_and_never_built(needing, index):
    last = needing("cards", index).stderr.splitlines()[-1]
    assert last.startswith(f"cards is not made for Python {script.VERSION} ")


def test_an_index_that_turns_pip_away_is_not_blamed_on_python(needing, index):
    assert "does not let Python's packages through" in needing("cards", f"{index}/no").stderr


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        ("Collecting django<5.3,>=5.2", "Finding django"),
        ("  Downloading numpy-2.4.6-cp311-win_amd64.whl (12.9 MB)", "Downloading numpy (12.9 MB)"),
        ("  Downloading numpy-2.4.6-cp311-win_amd64.whl.metadata (6.6 kB)", ""),
        (
            "Downloading https://a.test/b/six-1.17-py3-none-any.whl (11 kB)",
            "Downloading six (11 kB)",
        ),
        ("Installing collected packages: six, numpy", "Unpacking"),
    ],
)
def test_pips_lines_become_steps(printed, shown):
    assert script.step_in(printed) == shown


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("Error: [Errno 13] Permission denied: '/opt/show/.venv-3.11'", "may not write in"),
        ("Error: [Errno 30] Read-only file system: '/Volumes/show'", "may not write in"),
        ("Error: [WinError 5] 액세스가 거부되었습니다", "may not write in"),
        ("OSError: [WinError 32] The process cannot access the file", "Another program"),
        ("HINT: this system does not have Windows Long Path support enabled.", "too long"),
        ("Retry(total=0)) after [SSL: CERTIFICATE_VERIFY_FAILED]", "Sign in to the Wi-Fi"),
        ("Retry(total=0)) after [Errno 13] Permission denied", "internet cannot be reached"),
        ("ReadTimeoutError: HTTPSConnectionPool(): Read timed out.\n", "keeps dropping"),
        ("Retry(total=4)) 'Read timed out. (15)'\n[Errno 13] Permission denied", "may not write"),
        ("not created successfully because ensurepip is not\navailable.", "python3-venv"),
        ("Something new", "lines above"),
    ],
)
def test_a_failure_names_its_cause(printed, cause):
    assert cause in script.cause_in(printed)


def test_alone_as_when_opened_inside_a_zip_it_says_to_unzip(tmp_path):
    shutil.copy(ROOT / "run.py", tmp_path)
    assert run(tmp_path).stderr.endswith("Unzip the whole folder first.\n")


@pytest.mark.parametrize(
    ("programs", "arguments", "is_terminal", "status", "waits"),
    [
        ("python py", "", True, 1, True),
        ("python3.13", "", True, 1, True),
        ("python py", "", True, 0, False),
        ("python py", "", True, script.INTERRUPTED, False),
        ("python py cmd", "", True, 1, False),
        ("python powershell", "", True, 1, False),
        ("python", "backup nightly.zip", True, 1, False),
        ("python", "", False, 1, False),
        ("", "", True, 1, False),
    ],
)
def test_only_a_double_clicked_window_waits_after_an_error(
    monkeypatch, programs, arguments, is_terminal, status, waits
):
    asked = []
    monkeypatch.setattr(script, "programs_in_this_window", programs.split)
    monkeypatch.setattr(sys, "argv", ["run.py", *arguments.split()])
    monkeypatch.setattr(sys.stdin, "isatty", lambda: is_terminal)
    monkeypatch.setattr("builtins.input", asked.append)
    with pytest.raises(SystemExit, match=f"^{status}$"):
        script.finish(status)
    assert bool(asked) == waits


def test_an_old_python_is_told_so():
    as_old = "import sys; sys.version_info = (3, 9, 6); import run; run.main()"
    ended = subprocess.run([sys.executable, "-c", as_old], cwd=ROOT, capture_output=True, text=True)
    assert ended.stderr == "Showrunner needs Python 3.11 or later, and this is 3.9.\n"
