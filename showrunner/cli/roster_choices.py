"""The flags of `showrunner roster` that stand for the choices in the preview."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace

from showrunner.cli import Failure
from showrunner.roster.reading import Choices, Reading, read
from showrunner.roster.sheet import Sheet, letter, quote, tidy

_NO_COLUMN = "none"


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(
        "choosing columns and rows",
        "A COLUMN is a heading or a letter. ROWS are numbers and ranges, such as 4,7-9,20-.",
    )
    add = group.add_argument
    add("--header", metavar="ROW", type=int, help="the header's row, or 0 if there is none")
    add("--name", metavar="COLUMN", action="append", help="the names; repeat it to join columns")
    add("--on-air", metavar="COLUMN", help=f"the on-air names, or {_NO_COLUMN}")
    add("--seed", metavar="COLUMN", help=f"the seeds, or {_NO_COLUMN}")
    order = group.add_mutually_exclusive_group()
    for first, meaning in (("lowest", "1 is the strongest"), ("highest", "the seeds are ratings")):
        flag = f"--{first}-first"
        order.add_argument(flag, dest="order", action="store_const", const=first, help=meaning)
    for flag, meaning in (("--leave-out", "rows to leave out"), ("--take", "rows to take anyway")):
        add(flag, metavar="ROWS", type=_rows, action="extend", default=[], help=meaning)
    add(
        "--leave-out-absent",
        action="store_true",
        help="leave out rows that are hidden, struck out, or marked as declined or the like",
    )


def read_as_told(sheet: Sheet, options: Namespace) -> Reading:
    """Headings depend on the header, and rows on the columns, so it reads the sheet in steps."""
    choices = Choices(options.header, order=options.order)
    reading = read(sheet, choices)
    if not reading.entries:
        return reading
    if options.header and not reading.header:
        raise Failure(f"Row {options.header} is empty, so it cannot be the header.")
    columns: dict[str, object] = {
        role: None if told.casefold() == _NO_COLUMN else _column(reading, told)
        for role in ("on_air", "seed")
        if (told := getattr(options, role)) is not None
    }
    if options.name:
        columns["name"] = tuple(dict.fromkeys(_column(reading, told) for told in options.name))
    choices = replace(choices, columns=columns)

    ticks = {}
    entries = read(sheet, choices).entries
    for rows in (*options.leave_out, *options.take):
        if not any(each.row.number in rows for each in entries):
            raise Failure(f"There is nothing in row {rows.start}.")
    for place, each in enumerate(entries):
        if any(each.row.number in rows for rows in options.leave_out):
            ticks[place] = False
        elif any(each.row.number in rows for rows in options.take):
            ticks[place] = True
        elif each.is_absent:
            # Scripts rely on the released command, which takes these rows.
            ticks[place] = not options.leave_out_absent
    return read(sheet, replace(choices, ticks=ticks))


def asking(reading: Reading) -> str:
    return (
        f"{reading.refusal} {_described(reading)}\n"
        "Choose with --name COLUMN, and if need be --header ROW, --on-air COLUMN and --seed COLUMN."
    )


def _column(reading: Reading, told: str) -> int:
    filled = _filled(reading)
    wanted, header = tidy(told).casefold(), reading.header
    headed = [at for at in filled if header and wanted and header[at].casefold() == wanted]
    found = headed or [at for at in filled if letter(at).casefold() == wanted]
    if len(found) == 1:
        return found[0]
    cause = "Several columns are headed" if found else "There is no column"
    raise Failure(
        f"{cause} “{quote(told)}”. {_described(reading)}\n"
        "Give its letter, or the header's row with --header ROW."
    )


def _described(reading: Reading) -> str:
    """Each column's letter, and its first cells from the header down."""
    top = reading.header.number if reading.header else 0
    rows = [each.row for each in reading.entries if each.row.number >= top]
    lines = [f"With row {top} as the header, the columns are:" if top else "The columns are:"]
    for at in _filled(reading):
        cells = [quote(row[at]) for row in rows if row[at]]
        lines.append(f"  {letter(at)}: {' | '.join(cells[:3])}")
    return "\n".join(lines)


def _filled(reading: Reading) -> list[int]:
    return sorted({at for each in reading.entries for at in each.row.filled})


def _rows(text: str) -> list[range]:
    found = []
    for part in text.split(","):
        if not (ends := re.fullmatch(r" *([0-9]{1,7})(-([0-9]{1,7})?)? *", part)):
            raise ArgumentTypeError(f"“{quote(part)}” is not a row, or a range such as 7-9")
        first = int(ends[1])
        last = int(ends[3]) if ends[3] else 10**7 if ends[2] else first
        found.append(range(min(first, last), max(first, last) + 1))
    return found
