"""Sign-up sheets to read, and short words for what comes of them."""

import io
import zipfile

import openpyxl
import pytest

from games.refusals import Malformed
from showrunner.cli.roster import notes_on
from showrunner.roster import duplicates, reading

CLEAN = "Name,On air,Seed\nJosé Álvarez,José,1\nZoë Müller,Zoë,\nBo Chen,Bo,2\n"
ROSTER = [("José Álvarez", "José", 1), ("Zoë Müller", "Zoë", None), ("Bo Chen", "Bo", 2)]


def reading_of(content, encoding="", sheet="", header=None, order=None, ticks=None, **columns):
    """What the preview shows, whether or not it can be imported."""
    loaded = reading.load(
        content.encode() if isinstance(content, str) else content, encoding, sheet
    )
    return reading.read(loaded, reading.Choices(header, columns, order, ticks or {}))


def read(content, **options):
    if (found := reading_of(content, **options)).refusal:
        raise Malformed(found.refusal)
    return found


def roster(content, **options):
    return [(line.name, line.on_air, line.seed) for line in read(content, **options).lines]


def names(content, **options):
    return [line.name for line in read(content, **options).lines]


def notes(content, present=(), **options):
    found = read(content, **options)
    duplicates.remark_on(found.entries, present)
    return " ".join(notes_on(found))


def is_unclear(content):
    found = reading_of(content)
    return found.refusal is reading.UNCLEAR and not found.lines


def refusal(content, **options):
    with pytest.raises(Malformed) as caught:
        read(content, **options)
    return str(caught.value.message)


def xlsx(touch=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    touch(book)
    book.save(content := io.BytesIO())
    return content.getvalue()


def edited(workbook, old, new):
    """With other XML in its sheet, as programs other than openpyxl write it."""
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as source,
        zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            part = source.read(name)
            if name.endswith("sheet1.xml"):
                assert old in part, part
                part = part.replace(old, new)
            target.writestr(name, part)
    return content.getvalue()
