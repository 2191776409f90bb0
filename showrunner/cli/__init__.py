"""The `showrunner` command. Each subcommand is a module with a `run` function."""

import argparse
import importlib
import io
import os
import sys
import threading
from collections.abc import Sequence

from showrunner import __version__

COMMANDS = {
    "serve": "run the whole show, clocks included",
    "worker": "run a Celery worker of its own, for a set-up with Redis",
    "token": "make a host API token",
    "link": "make a link that signs a host in once",
    "verify": "check an audit export, with no server or database",
    "roster": "import contestants from a CSV or xlsx file",
    "backup": "copy everything to one file, safely during a show",
    "restore": "fill an empty data folder from a backup",
    "check": "run Django's checks of the set-up",
    "runserver": "serve for development, with reload and debug pages, on loopback only",
}


class Failure(Exception):
    """Ends the command with one line and exit status 1."""


def note(line: str) -> None:
    """Prints to standard error, because scripts read standard output."""
    print(f"showrunner: {line}", file=sys.stderr, flush=True)


def show(*lines: str) -> None:
    """Prints from a thread, because Ctrl-S, or selected text on Windows, blocks a terminal."""

    def write() -> None:
        # A blocked write to `sys.stdout` would hold its lock, which starting a solver needs.
        descriptor, encoding = sys.stdout.fileno(), sys.stdout.encoding
        with open(descriptor, "w", encoding=encoding, errors="replace", closefd=False) as output:
            output.write("\n".join([*lines, ""]))

    threading.Thread(target=write, daemon=True).start()


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "showrunner.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, piped output has a code page that cannot encode every name or path.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if arguments[:1] == ["check"]:  # Django parses this command's flags
            importlib.import_module(f"{__name__}.check").run(arguments[1:])
            return 0
        options = _parse(arguments)
        return int(options.run(options) or 0)
    except Failure as failure:
        note(str(failure))
        return 1
    except KeyboardInterrupt:
        return 130


def _parse(arguments: list[str]) -> argparse.Namespace:
    typed = os.environ.get("SHOWRUNNER_COMMAND", "showrunner")
    parser = argparse.ArgumentParser(prog=typed, description="Runs a live card duel.")
    parser.add_argument("--version", action="version", version=f"showrunner {__version__}")
    subcommands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subcommand = subcommands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported, so that `--help` and `verify` stay quick.
        if arguments[:1] == [name]:
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(subcommand)
            subcommand.set_defaults(run=module.run)
    return parser.parse_args(arguments)
