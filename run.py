#!/usr/bin/env python3
"""Sets Showrunner up on first use, and runs it. It needs nothing but Python.

python3 run.py [--host H] [--port P] [--no-browser]   run the show
python3 run.py test [pytest's options]                run the tests
python3 run.py runserver [PORT]                       serve for development, with reload
python3 run.py COMMAND ...                            any other `showrunner` command
"""

# This file uses no new syntax, so that an old Python reaches the version check.
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
PINS = ROOT / "requirements.txt"
VERSION = f"{sys.version_info[0]}.{sys.version_info[1]}"
VENV = ROOT / f".venv-{VERSION}"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def main(*arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Showrunner needs Python 3.11 or later, and this is {VERSION}.")
    first = arguments[0] if arguments else "--"
    install(for_tests=first == "test")
    if first == "test":
        os.chdir(ROOT)
        become("-m", "pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:])
    os.environ.setdefault("SHOWRUNNER_COMMAND", as_typed())
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        become(str(ROOT / "manage.py"), "serve", *arguments)
    else:
        become(str(ROOT / "manage.py"), *arguments)


def as_typed() -> str:
    """This script's own command, for the pages that tell the host what to run."""
    names = ["py"] if sys.platform == "win32" else []
    python = next(filter(shutil.which, [*names, Path(sys.executable).name]), sys.executable)
    return " ".join(f'"{word}"' if " " in word else word for word in (python, sys.argv[0]))


def install(for_tests: bool) -> None:
    """Does nothing, and needs no network, if these very pins are installed already."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    tools = project["optional-dependencies"]["dev"] if for_tests else []
    wanted = [*project["dependencies"], *tools]
    pins = PINS.read_text("utf-8").splitlines()
    receipt = VENV / "installed.txt"
    was_finished = PYTHON.exists() and receipt.exists()
    if was_finished and {*wanted, *pins} <= set(receipt.read_text("utf-8").splitlines()):
        return

    # Not on standard output, where `token` prints nothing but the token.
    print("Installing what Showrunner needs. Only this needs the internet.", file=sys.stderr)
    if not was_finished and not succeeds(sys.executable, "-m", "venv", "--clear", str(VENV)):
        sys.exit(f"Could not make {VENV}. On Debian or Ubuntu, install python3-venv first.")
    pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(str(PYTHON), *pip, "--constraint", str(PINS), *wanted):
        sys.exit("Could not install what Showrunner needs. Check the internet, and try again.")
    receipt.write_text("\n".join([*wanted, *pins]), "utf-8")


def succeeds(*command: str) -> bool:
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr) == 0


def become(*arguments: str) -> NoReturn:
    command = [str(PYTHON), *arguments]
    if sys.platform == "win32":
        # Windows has no exec. Ctrl-C reaches both processes, so the parent ignores it and waits.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
