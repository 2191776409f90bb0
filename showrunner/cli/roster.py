import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from games.refusals import Refusal
from showrunner.cli import Failure, roster_choices
from showrunner.roster import duplicates
from showrunner.roster.reading import UNCLEAR, Reading, load
from showrunner.roster.sheet import MOST_BYTES, letter, listed, quote


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a CSV, text or xlsx file")
    parser.add_argument("--check", action="store_true", help="print the names, and store nothing")
    parser.add_argument("--replace", action="store_true", help="empty the roster first")
    parser.add_argument("--encoding", default="", help="such as cp949, if it is not recognised")
    parser.add_argument("--sheet", default="", help="the name of the workbook's sheet to read")
    roster_choices.add_arguments(parser)
    # Released abbreviations, which --seed and --header would make ambiguous.
    parser.add_argument("--s", dest="sheet", default=SUPPRESS, help=SUPPRESS)
    parser.add_argument("--h", "--he", action="help", help=SUPPRESS)


def run(options: Namespace) -> None:
    try:
        sheet = load(_content(options.file), options.encoding, options.sheet)
        reading = roster_choices.read_as_told(sheet, options)
        if sheet.refusal and sheet.titles[1:]:
            raise Failure(f"{sheet.refusal} Choose a sheet with --sheet NAME.")
        if reading.refusal is UNCLEAR:
            raise Failure(roster_choices.asking(reading))
        if reading.refusal:
            raise Failure("\n".join([str(reading.refusal), *notes_on(reading)]))
        present = [] if options.check else _store(reading, options.replace)
    except Refusal as refusal:
        raise Failure(refusal.message) from None

    duplicates.remark_on(reading.entries, present)
    for note in notes_on(reading):
        print(note, file=sys.stderr)
    if options.check:
        # As bytes, since a console's own encoding may lack some of the letters.
        sys.stdout.buffer.write("".join(f"{line.name}\n" for line in reading.lines).encode())
    else:
        added = len(reading.lines)
        print(f"Imported {added}. The roster now has {len(present) + added}.")


def notes_on(reading: Reading) -> list[str]:
    """In words, what the preview shows by marking the sheet."""
    layout, ticked = reading.columns, [each for each in reading.entries if each.is_ticked]
    notes = list(map(str, reading.notes))
    if layout.seed is not None and ticked and not reading.order:
        notes.append("To use it, add --highest-first or --lowest-first.")
    filled = {at for each in ticked for at in each.row.filled}
    if unused := sorted(filled - {*layout.name, *layout.spare, layout.on_air, layout.seed}):
        titles = (
            quote(reading.header[at] if reading.header else "") or letter(at) for at in unused
        )
        notes.append(f"Columns left out: {listed(titles)}.")
    if any(each.name != layout.name_in(each.row) for each in ticked):
        notes.append("List numbers, bullets or addresses were taken off the names.")
    notes += [
        f"Row {each.row.number}, “{quote(each.name) or each.row.quoted}”: {remark}"
        for each in reading.entries
        for remark in each.remarks
    ]
    if absent := [str(each.row.number) for each in ticked if each.is_absent]:
        notes.append(
            f"These rows are taken, though they may not be playing: {', '.join(absent)}. "
            "To leave them out, add --leave-out-absent."
        )
    return notes


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}") from None


def _store(reading: Reading, replace: bool) -> list[tuple[str, str]]:
    """The names and on-air names that were there before, and still are."""
    from showrunner.cli import startup

    startup.open_database()
    from showrunner.roster import storing
    from showrunner.stages import outages

    # Storing redraws the stages. If the server is off, their clocks must pause, and not run out.
    outages.saw_a_server(0)
    with startup.using_database():
        present = [] if replace else [(each.name, each.on_air) for each in storing.roster()]
        if returning := storing.note_on_returning(reading.lines):
            reading.notes.append(returning)
        storing.store(reading.lines, replace)
    return present
