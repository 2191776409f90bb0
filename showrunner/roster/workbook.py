"""An xlsx file to rows."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from games.refusals import Malformed
from games.words import Words, _
from showrunner.roster import headers
from showrunner.roster.sheet import (
    MOST_COLUMNS,
    TOP_ROWS,
    Note,
    Row,
    filled_rows,
    listed,
    quote,
    tidy,
)

MOST_UNPACKED_BYTES = 16 * 1024 * 1024
_MOST_TAGS = 500_000
"""Limits the time spent parsing. A cell has from one to eight XML tags."""
_MOST_SHEETS = 50
_LAST_ROW = 2**20
"""The most rows that Excel allows."""

_UNREADABLE = _("That file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.")
_TOO_LARGE = _("That workbook is too large once unpacked. Save only the sheet with the names.")
_DATE = _("The cell holds a date or a time. Format it as text, and type it again.")
_ERROR = _("The cell holds a formula's error.")
_UNCALCULATED = _("The cell holds a formula with no result. Open the workbook, and save it again.")


def rows_of(data: bytes, sheet: str, notes: list[Note]) -> list[Row]:
    """The rows of the sheet with that name or, given none, of the only sheet with a roster."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it skips
            unpacked = _unpacked(data)
            results, formulas = (
                openpyxl.load_workbook(unpacked, read_only=True, data_only=only, keep_links=False)
                for only in (True, False)
            )
            shown = [each.title for each in results.worksheets if each.sheet_state == "visible"]
            if len(shown) > _MOST_SHEETS:
                raise Malformed(_TOO_LARGE)
            sheets = {title: (results[title], formulas[title]) for title in shown}
            return filled_rows(_rows(*sheets[_choose(sheets, sheet, notes)]))
    except Malformed:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Malformed(_UNREADABLE) from error


def _unpacked(data: bytes) -> io.BytesIO:
    """Repacks the zip uncompressed, so that no part can expand beyond its declared size."""
    unpacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(unpacked, "w") as target:
        parts = source.infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            raise Malformed(_TOO_LARGE)
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Malformed(_UNREADABLE)
            with source.open(part) as content:
                target.writestr(part.filename, content.read(part.file_size))
    if unpacked.getvalue().count(b"<") > _MOST_TAGS:
        raise Malformed(_TOO_LARGE)
    return unpacked


def _choose(sheets: dict[str, tuple[Any, Any]], wanted: str, notes: list[Note]) -> str:
    if wanted:
        for title in sheets:
            if tidy(title).casefold() == tidy(wanted).casefold():
                return title
        names = listed(map(quote, sheets))
        raise Malformed(
            _("There is no sheet “%(name)s”, only: %(list)s.", name=quote(wanted), list=names)
        )

    tops = {title: list(islice(_rows(*pair), TOP_ROWS)) for title, pair in sheets.items()}
    filled = [title for title, rows in tops.items() if rows]
    fitting = [title for title in filled if headers.find(tops[title])] or filled
    if len(fitting) > 1:
        raise Malformed(
            _(
                "Several sheets could be the roster: %(list)s. State which one.",
                list=listed(map(quote, fitting)),
            )
        )
    if len(filled) > 1:
        words = _("Only the sheet “%(name)s” was read.", name=quote(fitting[0]))
        notes.append(Note(words, is_warning=True))
    return next(iter(fitting or sheets))


def _rows(results: Any, formulas: Any) -> Iterator[Row]:
    """A formula that was never calculated looks blank among the results, so both are read."""
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # some programs state them wrongly
    both = zip(results.iter_rows(), formulas.iter_rows(), strict=True)
    for number, (found, written) in enumerate(islice(both, _LAST_ROW), 1):
        if any(cell.value is not None for cell in written[:MOST_COLUMNS]):
            read = list(map(_cell, found[:MOST_COLUMNS], written))
            faults = {column: fault for column, (_text, fault) in enumerate(read) if fault}
            if any(cells := tuple(text for text, _fault in read)):
                yield Row(number, cells, faults)


def _cell(result: Any, written: Any) -> tuple[str, Words | None]:
    value = result.value
    if value is None:
        is_uncalculated = written.data_type == "f" and result.data_type != "str"
        return (str(written.value), _UNCALCULATED) if is_uncalculated else ("", None)
    if result.data_type == "e":
        return str(value), _ERROR
    if isinstance(value, date | time | timedelta):
        return str(value), _DATE
    if isinstance(value, bool):
        return str(value).upper(), None
    if isinstance(value, int | float):
        padding = result.number_format if set(result.number_format) == {"0"} else ""
        return f"{value:.15g}".zfill(len(padding)), None
    return tidy(unescape(value)), None
