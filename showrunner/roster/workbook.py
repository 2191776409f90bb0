"""An xlsx file to rows."""

import io
import warnings
import zipfile
from collections.abc import Container, Iterator
from contextlib import suppress
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape
from openpyxl.xml.functions import iterparse

from games.refusals import Malformed
from games.words import Words, _
from showrunner.roster import headers
from showrunner.roster.sheet import (
    MOST_COLUMNS,
    TOP_ROWS,
    Row,
    Sheet,
    limited,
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
_SEVERAL = _("Several sheets could be the roster: %(list)s. State which one.")
_DATE = _("The cell holds a date or a time. Format it as text, and type it again.")
_HIDDEN, _STRUCK = _("Hidden in the sheet."), _("Struck out.")
_UNCALCULATED = _("The cell holds a formula with no result. Open the workbook, and save it again.")


def sheet_of(data: bytes, wanted: str) -> Sheet:
    """The sheet with that name or, given none, the only sheet with a roster."""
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
            return _sheet(sheets, wanted)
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


def _sheet(sheets: dict[str, tuple[Any, Any]], wanted: str) -> Sheet:
    tops = {title: list(islice(_rows(*pair), TOP_ROWS)) for title, pair in sheets.items()}
    filled = tuple(title for title in tops if tops[title])
    try:
        title = _choose({title: tops[title] for title in filled} or tops, wanted)
        rows = limited(_rows(*sheets[title], _hidden(sheets[title][0])))
    except Malformed as refusal:
        return Sheet([], [], titles=filled, refusal=refusal.message)
    only = _("Only the sheet “%(name)s” was read.", name=quote(title))
    return Sheet(rows, [only] if filled[1:] and not wanted else [], titles=filled, title=title)


def _choose(tops: dict[str, list[Row]], wanted: str) -> str:
    named = [title for title in tops if tidy(title).casefold() == tidy(wanted).casefold()]
    fitting = named[:1] if wanted else [t for t in tops if headers.find(tops[t])] or [*tops]
    if len(fitting) != 1:
        words = _SEVERAL if fitting else _("There is no sheet “%(name)s”, only: %(list)s.")
        raise Malformed(words.given(name=quote(wanted), list=listed(map(quote, fitting or tops))))
    return fitting[0]


def _hidden(sheet: Any) -> set[str]:
    """A read-only sheet does not tell which rows are hidden, and any other loads without limit."""
    with sheet._get_source() as source:
        rows = (each for _event, each in iterparse(source) if each.tag.endswith("}row"))
        return {row.get("r") for row in rows if row.get("hidden") in ("1", "true")}


def _rows(results: Any, formulas: Any, hidden: Container[str] = ()) -> Iterator[Row]:
    """A formula that was never calculated looks blank among the results, so both are read."""
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # some programs state them wrongly
    both = zip(results.iter_rows(), formulas.iter_rows(), strict=True)
    for number, (found, written) in enumerate(islice(both, _LAST_ROW), 1):
        if any(cell.value is not None for cell in written[:MOST_COLUMNS]):
            read = list(map(_cell, found[:MOST_COLUMNS], written))
            faults = {column: fault for column, (_text, fault) in enumerate(read) if fault}
            cells = tuple(text for text, _fault in read)
            marks = dict.fromkeys(range(len(cells)), _HIDDEN) if str(number) in hidden else {}
            with suppress(IndexError):  # a cell may name a style that the file lacks
                marks |= {
                    at: _STRUCK for at, text in enumerate(cells) if text and found[at].font.strike
                }
            if any(cells):
                yield Row(number, cells, faults, marks)


def _cell(result: Any, written: Any) -> tuple[str, Words | None]:
    value = result.value
    if value is None:
        is_uncalculated = written.data_type == "f" and result.data_type != "str"
        return (str(written.value), _UNCALCULATED) if is_uncalculated else ("", None)
    if result.data_type == "e":
        return str(value), _("The cell holds a formula's error.")
    if isinstance(value, date | time | timedelta):
        return str(value), _DATE
    if isinstance(value, bool):
        return str(value).upper(), None
    if isinstance(value, int | float):
        padding = result.number_format if set(result.number_format) == {"0"} else ""
        return f"{value:.15g}".zfill(len(padding)), None
    return tidy(unescape(value)), None
