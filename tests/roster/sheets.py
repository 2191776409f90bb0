"""Sign-up sheets to read, and short words for what comes of them."""

import io
import zipfile

import openpyxl
import pytest

from games.refusals import Malformed
from showrunner.roster.reading import read_file

CLEAN = "Name,On air,Seed\nJosé Álvarez,José,1\nZoë Müller,Zoë,\nBo Chen,Bo,2\n"
ROSTER = [("José Álvarez", "José", 1), ("Zoë Müller", "Zoë", None), ("Bo Chen", "Bo", 2)]


def read(content, **options):
    return read_file(content.encode() if isinstance(content, str) else content, **options)


def roster(content, **options):
    return [(line.name, line.on_air, line.seed) for line in read(content, **options).lines]


def names(content, **options):
    return [line.name for line in read(content, **options).lines]


def notes(content, **options):
    return " ".join(str(note.words) for note in read(content, **options).notes)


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
