import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.exceptions import ValidationError
from django.db import connection

from showrunner import environment
from showrunner.backups import archive, tables
from showrunner.cli import Failure, running, startup
from showrunner.cli.backup import in_one_line

_LEFT_BY_THE_SYSTEM = (".", "desktop.ini", "Thumbs.db", "lost+found")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="made by the command `backup`")


def run(options: Namespace) -> None:
    with in_one_line(f"restore {options.file}"), archive.reading(options.file) as backup:
        folder = environment.data_folder()
        _require_empty(folder)
        # Built in a temporary folder and then moved, so that a failure leaves the folder empty.
        with TemporaryDirectory(dir=folder, prefix=".restoring-") as draft:
            _build(backup, Path(draft))
            _require_empty(folder)
            for path in list(Path(draft).iterdir()):
                path.rename(folder / path.name)
    print(f"Restored into {folder}. Carry on with `{environment.command()} serve`.")


def _require_empty(folder: Path) -> None:
    # A server that failed to start leaves its lock file behind.
    harmless = (*_LEFT_BY_THE_SYSTEM, running.LOCK)
    if any(not path.name.startswith(harmless) for path in folder.iterdir()):
        raise Failure(
            f"{folder} is not empty, and may be in use. Give SHOWRUNNER_DATA a new folder."
        )


def _build(backup: archive.Reader, folder: Path) -> None:
    backup.unpack_files(folder)
    os.environ["SHOWRUNNER_DATA"] = str(folder)
    startup.reach_database()
    try:
        tables.load(backup)
    except (KeyError, TypeError, ValueError, ValidationError):
        raise Failure("this backup has been edited: its rows do not fit its tables.") from None
    finally:
        connection.close()
