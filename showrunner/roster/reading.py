"""From a file or pasted text to contestants. What cannot be read is refused as `Malformed`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from games.refusals import Malformed
from games.words import _, joined
from showrunner.roster import across, columns, decoding, delimited, headers, margins, values
from showrunner.roster.columns import Columns
from showrunner.roster.sheet import (
    MOST_BYTES,
    MOST_CONTESTANTS,
    TOO_LARGE,
    TOO_MANY,
    Note,
    Row,
    listed,
    quote,
)

T = TypeVar("T")

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FAULTS_SHOWN = 5
_BULLET = re.compile(r"(\d+[.)]|[-*•]) (?=.)")
_GARBLED = re.compile(r"\ufffd|\?\?|[ÃÂ][\x80-\xbf]")


@dataclass(frozen=True)
class Signup:
    row: int
    name: str
    on_air: str = ""
    seed: int | None = None


@dataclass(frozen=True)
class Reading:
    lines: list[Signup]
    notes: list[Note]
    """What was guessed or left out, for the preview."""


def read_file(data: bytes, encoding: str = "", sheet: str = "") -> Reading:
    """The kind of file is told from its content, never from its name."""
    notes: list[Note] = []
    if len(data) > MOST_BYTES:
        raise Malformed(TOO_LARGE)
    if data.startswith(_OLD_OFFICE):
        raise Malformed(
            _("That is an old .xls file, or has a password. Save it as xlsx or CSV, with none.")
        )
    if data.startswith(_ZIP):
        # openpyxl brings NumPy with it, and would add both to every start of the server.
        from showrunner.roster import workbook

        return _read_rows(workbook.rows_of(data, sheet, notes), notes)
    return _read_rows(delimited.rows_of(decoding.decode(data, encoding, notes), notes), notes)


def read_text(text: str) -> Reading:
    return read_file(text.encode(errors="replace"), "utf-8")


def _read_rows(everything: list[Row], notes: list[Note]) -> Reading:
    header = headers.find(everything)
    if header:
        rows = margins.without_footers(margins.below_header(header, everything))
    else:
        rows = margins.below_title(margins.without_footers(everything), notes)
        rows = across.one_a_row(rows[0], notes) if len(rows) == 1 else rows
    if rows:
        layout = columns.by_header(header, rows, notes) if header else columns.by_cells(rows, notes)
        rows = [row for row in rows if not _is_unused(row, layout)]
    if not rows:
        raise Malformed(_("There are no names in that."))
    if len(rows) > MOST_CONTESTANTS:
        raise Malformed(TOO_MANY)

    kept = {row.number for row in (*rows, header) if row}
    if left := [f"{row.number} (“{row.quoted}”)" for row in everything if row.number not in kept]:
        notes.append(Note(_("Rows left out: %(list)s.", list=listed(left)), is_warning=True))
    lines = _unbulleted(_lines(rows, layout), notes)
    margins.note_doubts(rows, [line.name for line in lines], notes)
    if garbled := [line.row for line in lines if _GARBLED.search(line.name + line.on_air)]:
        words = _("Letters seem to have been lost in these rows: %(list)s.", list=listed(garbled))
        notes.append(Note(words, is_warning=True))
    return Reading(lines, notes)


def _is_unused(row: Row, layout: Columns) -> bool:
    """A line of the sheet that was numbered in advance, and that nobody signed."""
    is_blank = all(values.is_seed(cell) or cell.upper() == "FALSE" for cell in row.cells)
    return is_blank and not layout.name_in(row)


def _lines(rows: list[Row], layout: Columns) -> list[Signup]:
    lines, faults = [], []
    for row in rows:
        try:
            lines.append(_line(row, layout))
        except Malformed as refusal:
            faults.append(refusal.message)
    if more := faults[_FAULTS_SHOWN:]:
        faults[_FAULTS_SHOWN:] = [_("Further rows with a fault: %(n)s.", n=len(more))]
    if faults:
        raise Malformed(joined(*faults))
    return lines


def _line(row: Row, layout: Columns) -> Signup:
    def refuse(text: str, cause: object) -> Malformed:
        shown = quote(text) or row.quoted
        return Malformed(
            _("Row %(row)s, “%(text)s”: %(cause)s", row=row.number, text=shown, cause=cause)
        )

    def read(reader: Callable[[str], T], text: str) -> T:
        try:
            return reader(text)
        except Malformed as refusal:
            raise refuse(text, refusal.message) from None

    for column in layout.used:
        if fault := row.faults.get(column):
            raise refuse(row[column], fault)
    return Signup(
        row.number,
        read(values.read_name, layout.name_in(row)),
        read(values.read_on_air, row[layout.on_air]),
        read(values.read_seed, row[layout.seed]),
    )


def _unbulleted(lines: list[Signup], notes: list[Note]) -> list[Signup]:
    if len(lines) < 2 or not all(_BULLET.match(line.name) for line in lines):
        return lines
    notes.append(Note(_("The list's numbers or bullets were left out.")))
    return [replace(line, name=line.name.partition(" ")[2]) for line in lines]
