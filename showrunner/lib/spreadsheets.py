"""CSV that Excel opens as it was meant: text stays text, and nothing is run as a formula."""

import calendar
import csv
import io
import re
import unicodedata
from collections.abc import Iterable

Cell = str | int | float | None

CONTENT_TYPE = "text/csv; charset=utf-8"

_FORMULA_SIGNS = "=+\\-@＝＋－＠"
_FORMULA = re.compile(rf"[\t\r\n]|\s*[{_FORMULA_SIGNS}]")
# Where lists are written with semicolons, Excel starts a new cell at one, even inside quotes.
_INNER_FORMULA = re.compile(rf"(?<=[;\t\r\n])(?=[ \"]*[{_FORMULA_SIGNS}])")
_CONSTANT = re.compile(r"true|false|#[a-z/0]+[!?]?")
_MONTHS = {name.lower() for name in (*calendar.month_name, *calendar.month_abbr, "sept")}
_UNIT = re.compile(r"(?<=\d)\s*([ap]m?|[e년월일시분초])(?![a-z])")


def as_csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    """Numbers are written as numbers and strings as text. The BOM tells Excel that it is UTF-8."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return sheet.getvalue().encode("utf-8-sig")


def as_text(text: str) -> str:
    """With an apostrophe in front, if Excel would take it for anything but text."""
    guard = "'" if _FORMULA.match(text) or _is_converted(text) else ""
    return guard + _INNER_FORMULA.sub("'", text)


def _is_converted(text: str) -> bool:
    """Such as 007, 1-2, 1e5, 50%, May 5 and TRUE."""
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    words = set(re.findall(r"[^\W\d]+", _UNIT.sub(" ", plain)))
    has_digit = any(c.isdigit() for c in plain)
    return bool(_CONSTANT.fullmatch(plain)) or (has_digit and words <= _MONTHS)
