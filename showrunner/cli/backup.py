from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import Error as DatabaseError

from showrunner import environment
from showrunner.backups import archive, tables
from showrunner.cli import Failure, startup
from showrunner.lib import db


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="such as show.zip")


def run(options: Namespace) -> None:
    with in_one_line(f"write {options.file}"):
        # Setting Django up would create a key and a database, and `restore` needs an empty folder.
        folder = environment.data_folder()
        if environment.uses_sqlite() and not (folder / environment.SQLITE_FILE).exists():
            raise Failure(f"there is nothing to back up in {folder}.")
        startup.refuse_an_empty_file()
        # Do not migrate: the running server may be of an earlier version.
        startup.reach_database()
        with startup.using_database(), archive.writing(options.file) as backup:
            tables.dump(backup)
            backup.add_file(archive.SECRET_KEY, settings.SECRET_KEY.encode())
            backup.add_uploads(Path(settings.MEDIA_ROOT))
    print(f"Backed up to {options.file}. It holds every key and every deck, so keep it safe.")


@contextmanager
def in_one_line(task: str) -> Iterator[None]:
    try:
        yield
    except archive.Unusable as error:
        raise Failure(error) from None
    except OSError as error:
        raise Failure(f"cannot {task}: {error.strerror or error}.") from None
    except DatabaseError as error:
        raise Failure(f"cannot {task}: the database says: {db.first_line(error)}") from None
