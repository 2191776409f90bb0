#!/usr/bin/env python3
"""Sets Showrunner up on first use, and runs it. It needs nothing but Python.

python3 run.py [--host H] [--port P] [--no-browser]   run the show
python3 run.py test [pytest's options]                run the tests
python3 run.py runserver [PORT]                       serve for development, with reload
python3 run.py COMMAND ...                            any other `showrunner` command

On Windows, type `py` for `python3`, or double-click this file to run the show.
"""

# This file uses no new syntax, so that an old Python reaches the version check.
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
PINS = ROOT / "requirements.txt"
VERSION = f"{sys.version_info[0]}.{sys.version_info[1]}"
VENV = ROOT / f".venv-{VERSION}"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PIP = (str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--no-input")
INTERRUPTED = 130

STEPS = {
    r"Collecting ([\w.-]+)": r"Finding \1",
    r" *Downloading (?:\S*/)?(\w+)-\S+\.whl (\(.+\))": r"Downloading \1 \2",
    r"WARNING: Retrying": "No answer from the internet. Trying again",
    r"Installing collected": "Unpacking",
}
"""How a line of pip's begins, and what the host is shown for it."""

OFFLINE = "The internet cannot be reached, or keeps dropping. Check it, and try again."
CAUSES = {
    r"No space left|not enough space|Disk quota|WinError 112\b": (
        "The disk is full. Free 1 GB, and try again."
    ),
    r"WinError 32\b": "Another program is using its files. Stop Showrunner, and try again.",
    r"Long Path|WinError 206\b": (
        f"The path of {ROOT} is too long for Windows. Move it to C:\\Showrunner."
    ),
    r"CERTIFICATE_VERIFY_FAILED": (
        "This network's secure connection is not trusted. Sign in to the Wi-Fi in a browser, "
        "check this computer's date, or use another network."
    ),
    # pip's last try. Its earlier ones may have been followed by a success.
    r"Retry\(total=0|Max retries|Read timed out\.$|incomplete-download|DO NOT MATCH THE": OFFLINE,
    r"Errno (1|13|30)\]|WinError 5\b": (
        f"It may not write in {ROOT}. Move that to a folder of your own, such as Documents."
    ),
    r"ensurepip is not|No module named '?(venv|ensurepip)": (
        "This Python is incomplete. On Debian or Ubuntu, install python3-venv."
    ),
}
"""What a failed step printed, and what the host is told. The first that fits is the cause."""


def main(*arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Showrunner needs Python 3.11 or later, and this is {VERSION}.")
    if not PINS.exists():  # as when it is double-clicked inside a zip
        sys.exit("run.py needs the files that came with it. Unzip the whole folder first.")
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
    if not was_finished:
        work("Preparing", sys.executable, "-m", "venv", "--clear", str(VENV))
    work("Checking", *PIP, "install", "--only-binary", ":all:", "--constraint", str(PINS), *wanted)
    try:
        receipt.write_text("\n".join([*wanted, *pins]), "utf-8")
    except OSError as error:
        give_up(str(error))
    print("Installed. Starting...", file=sys.stderr)


def work(step: str, *command: str) -> None:
    """Runs the command, and shows how far it has got in place of its output."""
    process = subprocess.Popen(
        command,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    output = []

    def read() -> None:
        nonlocal step
        for line in process.stdout or ():
            output.append(line)
            step = step_in(line) or step

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    began, shown = time.monotonic(), ""
    while reader.is_alive():
        if sys.stderr.isatty():
            line = f"  {time.monotonic() - began:3.0f} s  {step}"
            print(f"{line:70.70}", end="\r", file=sys.stderr, flush=True)
        elif step != shown:
            shown = step
            print(f"  {shown}", file=sys.stderr)
        reader.join(0.25)
    if sys.stderr.isatty():
        print(" " * 70, end="\r", file=sys.stderr)
    if process.wait():
        give_up("".join(output))


def step_in(line: str) -> str:
    for pattern, step in STEPS.items():
        found = re.match(pattern, line)
        if found:
            return found.expand(step)
    return ""


def give_up(output: str) -> NoReturn:
    print(*output.strip().splitlines()[-12:], sep="\n", file=sys.stderr)
    sys.exit(f"\nCould not install what Showrunner needs.\n{cause_in(output)}")


def cause_in(output: str) -> str:
    for pattern, cause in CAUSES.items():
        if re.search(pattern, output, re.MULTILINE):
            return cause
    missing = re.search(r"(?:No matching distribution found for|\(constraint\)) ([\w.-]+)", output)
    if not missing:
        return "The lines above say why."
    # pip says the same of an index that turns it away, so ask for a package that any index has.
    asked = subprocess.run(
        [*PIP, "--retries", "0", "index", "versions", "pip"], capture_output=True
    )
    if asked.returncode:
        return "This network does not let Python's packages through. Try again on another."
    system = platform.platform(terse=True)
    return (
        f"{missing[1]} is not made for Python {VERSION} ({sysconfig.get_platform()}) on {system}. "
        "Use Python 3.14 from python.org: on Windows the one marked 64-bit, "
        "and on a Mac with macOS 13 or later."
    )


def become(*arguments: str) -> NoReturn:
    command = [str(PYTHON), *arguments]
    if sys.platform == "win32":
        # Windows has no exec. Ctrl-C reaches both processes, so the parent ignores it and waits.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def exit_status() -> int:
    """Runs `main` and prints what ended it, which Python would do only after the wait for Enter."""
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        return INTERRUPTED
    except SystemExit as ending:
        if isinstance(ending.code, int):
            return ending.code
        print(ending.code, file=sys.stderr)
    except Exception:
        traceback.print_exc()
    return 1


def was_double_clicked() -> bool:
    """Windows then makes a window for Python alone, with no shell to keep it open."""
    if sys.argv[1:] or not (sys.stdin and sys.stdin.isatty()):
        return False
    names = programs_in_this_window()
    return bool(names) and all(re.fullmatch(r"py(thon.*|manager)?", name) for name in names)


def programs_in_this_window() -> "list[str]":
    names: list[str] = []
    if sys.platform == "win32":
        import ctypes

        kernel, ids = ctypes.windll.kernel32, (ctypes.c_ulong * 64)()
        if not kernel.GetConsoleWindow():  # a script started this with no window to read
            return names
        for process_id in ids[: kernel.GetConsoleProcessList(ids, len(ids))]:
            path, size = ctypes.create_unicode_buffer(1024), ctypes.c_ulong(1024)
            process = kernel.OpenProcess(0x1000, False, process_id)  # only to ask its name
            kernel.QueryFullProcessImageNameW(process, 0, path, ctypes.byref(size))
            kernel.CloseHandle(process)
            names.append(Path(path.value).stem.lower())
    return names


def finish(status: int) -> NoReturn:
    if status not in (0, INTERRUPTED) and was_double_clicked():
        with suppress(EOFError, KeyboardInterrupt):
            input("\nPress Enter to close this window.")
    sys.exit(status)


if __name__ == "__main__":
    finish(exit_status())
