import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from games.refusals import Refusal
from showrunner.cli import Failure
from showrunner.roster import duplicates
from showrunner.roster.reading import Signup, read_file
from showrunner.roster.sheet import MOST_BYTES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a CSV, text or xlsx file")
    parser.add_argument("--check", action="store_true", help="print the names, and store nothing")
    parser.add_argument("--replace", action="store_true", help="empty the roster first")
    parser.add_argument("--encoding", default="", help="such as cp949, if it is not recognised")
    parser.add_argument("--sheet", default="", help="the name of the workbook's sheet to read")


def run(options: Namespace) -> None:
    try:
        reading = read_file(_content(options.file), options.encoding, options.sheet)
        present = [] if options.check else _store(reading.lines, options.replace)
    except Refusal as refusal:
        raise Failure(refusal.message) from None

    for note in [*reading.notes, *duplicates.notes_on(reading.lines, present)]:
        print(note.words, file=sys.stderr)
    if options.check:
        # As bytes, since a console's own encoding may lack some of the letters.
        sys.stdout.buffer.write("".join(f"{line.name}\n" for line in reading.lines).encode())
    else:
        added = len(reading.lines)
        print(f"Imported {added}. The roster now has {len(present) + added}.")


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}") from None


def _store(lines: list[Signup], replace: bool) -> list[str]:
    """The names that were there before, and still are."""
    from showrunner.cli import startup

    startup.open_database()
    from showrunner.roster import storing

    with startup.using_database():
        present = [] if replace else [each.name for each in storing.roster()]
        storing.store(lines, replace)
    return present
