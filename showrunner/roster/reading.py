"""From a file to contestants: by the host's choices, and by the best guess where there is none."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from games.refusals import Malformed
from games.words import Words, _
from showrunner.roster import across, columns, decoding, delimited, entries, headers, margins, seeds
from showrunner.roster.columns import Columns
from showrunner.roster.entries import Entry
from showrunner.roster.sheet import (
    MOST_BYTES,
    MOST_CONTESTANTS,
    TOO_LARGE,
    TOO_MANY,
    Row,
    Sheet,
    letter,
    listed,
)

UNCLEAR = _("It is not clear which column holds the names.")
NO_NAMES = _("There are no names in that.")

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Signup:
    row: int
    name: str
    on_air: str = ""
    seed: int | None = None


@dataclass(frozen=True)
class Choices:
    header: int | None = None
    """A row's number, or 0 for no header."""
    columns: Mapping[str, Any] = field(default_factory=dict)
    """Any of `name`, `on_air` and `seed`, as in `Columns`."""
    order: seeds.Order | None = None
    ticks: Mapping[int, bool] = field(default_factory=dict)
    """By place among the entries, since a list along one line has one row number."""


@dataclass
class Reading:
    header: Row | None
    columns: Columns
    order: seeds.Order | None
    entries: list[Entry]
    notes: list[Words]
    refusal: Words | None
    """Why nothing can be imported until the host chooses otherwise."""

    @property
    def lines(self) -> list[Signup]:
        return [Signup(e.row.number, e.name, e.on_air, e.seed) for e in self.entries if e.is_ticked]


def load(data: bytes, encoding: str = "", sheet: str = "") -> Sheet:
    """The kind of file is told from its content, never from its name."""
    if len(data) > MOST_BYTES:
        raise Malformed(TOO_LARGE)
    if data.startswith(_OLD_OFFICE):
        raise Malformed(
            _("That is an old .xls file, or has a password. Save it as xlsx or CSV, with none.")
        )
    if data.startswith(_ZIP):
        # openpyxl brings NumPy with it, and would add both to every start of the server.
        from showrunner.roster import workbook

        return workbook.sheet_of(data, sheet)
    notes: list[Words] = []
    return delimited.sheet_of(decoding.decode(data, encoding, notes), notes)


def read(sheet: Sheet, choices: Choices) -> Reading:
    rows, notes = sheet.rows, list(sheet.notes)
    header = headers.find(rows)
    if choices.header not in (None, header and header.number):
        header = next((row for row in rows if row.number == choices.header), None)
    body = margins.body(header, rows)
    if not header and len(body) == 1:
        place, body = rows.index(body[0]), across.one_a_row(body[0], notes)
        rows = [*rows[:place], *body, *rows[place + 1 :]]
    if not header and choices.header is None and body and headers.is_unknown(body[0], body[1:]):
        header, *body = body
    layout = columns.by_header(header, body) if header else columns.by_cells(body)
    layout = replace(layout, **choices.columns)
    if not layout.name:
        refusal = sheet.refusal or (UNCLEAR if body else NO_NAMES)
        return Reading(header, layout, choices.order, list(map(Entry, rows)), notes, refusal)
    is_weak = headers.is_weak(header, layout.name[0]) if header else any(r.filled[1:] for r in body)
    if is_weak and choices.header is None and "name" not in choices.columns:
        words = _("The names are taken to be in column %(column)s, from row %(row)s. Check that.")
        notes.append(words.given(column=letter(layout.name[0]), row=body[0].number))

    found = entries.of(rows, header, body, layout, sheet.may_split_names)
    for place, entry in enumerate(found):
        entry.is_ticked = bool(entry.name) and choices.ticks.get(place, entry.is_ticked)
    ticked = [each for each in found if each.is_ticked]
    if order := choices.order or seeds.guess(header, body, layout.seed):
        seeds.assign(ticked, layout.seed, order)
    else:
        notes.append(_("The seed column may hold ratings, so say which way it runs to use it."))
    left = [e for e in found if not (e.is_ticked or (header and e.row.number == header.number))]
    if left:
        shown = (f"{e.row.number} (“{e.name if e.is_absent else e.row.quoted}”)" for e in left)
        notes.append(_("Rows left out: %(list)s.", list=listed(shown)))
    too_many = TOO_MANY if len(ticked) > MOST_CONTESTANTS else None
    return Reading(header, layout, order, found, notes, too_many if ticked else NO_NAMES)
