"""Rows around the list that are not contestants: titles, totals and an export's date."""

import re
from collections.abc import Callable
from itertools import pairwise

from showrunner.roster import headers, headings, values
from showrunner.roster.sheet import Row

_TITLE_ROWS = 2
_TITLE = re.compile(
    r"\b(sign.?ups?|roster|contestants|players|entrants|participants|tournament)\b"
    r"|명단|:$|^# |^\w+: ",
    re.I,
)
_PEOPLE = (
    r"(people|(player|contestant|participant|entrant|attendee|guest|student|member|team|name"
    r"|row|record|response|sign.?up)s|entries)"
)
_SUM = r"((grand |sub.?)?totals?|count|sum|[합총소]?계|총원|총 ?인원|인원)"
_TOTAL = re.compile(rf"{_SUM}[\W\d]*", re.I)
""""Total" and the like could be a name, so they are left out only at the end of the list."""
_COUNT = re.compile(
    rf"{_SUM} ?[:=].*|({_SUM}\W*(of )?)?\d+ {_PEOPLE}( in total| total)?\W*"
    rf"|({_SUM} |number of |no\. of ){_PEOPLE}[\W\d]*|(총|{_SUM})?[^\d]{{0,8}}\d+ ?명\W*",
    re.I,
)
_STAMP = re.compile(
    r"((last|report) )?(exported|generated|printed|created|updated|downloaded|as of)"
    r"(:| (on|at|by|from|with) |\W*\d| \w+ \d\d?,? \d{4}).*|page \d+( ?(of|/) ?\d+)?"
    r"|\W*end of (list|report)\W*|(출력|작성|생성|수정)일.*\d.*",
    re.I,
)
_REMARK = re.compile(r"@|\d{6}|: |\w[:?]$|\d+[-/.]\d+[-/.]\d+|^[(*※]|(\S+ ){6}")


def body(header: Row | None, rows: list[Row]) -> list[Row]:
    rows = _below_header(header, rows) if header else rows
    rows = [row for row in rows if not _is_footer(row)]
    while len(rows) > 1 and _is_total(rows[-1]):
        rows.pop()
    while not header and len(rows) > 1 and _is_title(rows[0]):
        rows.pop(0)
    is_titled = not header and _is_narrow(rows) and rows[0].number in _beyond_a_gap(rows)
    return rows[1:] if is_titled else rows


def apart(rows: list[Row], header: Row | None) -> set[int]:
    """Rows that may be titles or remarks by their place, but may be early or late sign-ups."""
    found = _beyond_a_gap(rows) | {row.number for row in rows[:1] if _is_narrow(rows)}
    return found - {row.number for row in rows[:_TITLE_ROWS] if header}


def unlisted(rows: list[Row], name_in: Callable[[Row], str]) -> tuple[dict[str, str], list[Row]]:
    """A list's lines without their numbers, and the rows but its title and its unsigned lines."""
    rows = [row for row in rows if name_in(row) or not all(map(_is_preset, row.cells))]
    bare: dict[str, str] = {}
    for name in map(name_in, rows):
        if found := values.MARKER.match(name) or re.match(rf"{len(bare) + 1}( |$)", name):
            bare[name] = name[found.end() :]
    marked = [row for row in rows if name_in(row) in bare]
    if len(marked) < max(2, len(rows) / 2) or not any(bare.values()):
        return {}, rows  # "1. FC Köln" among other names keeps its number
    first = 0 if name_in(marked[0]).startswith("2") else rows.index(marked[0])
    return bare, [row for row in rows[first:] if bare.get(name_in(row)) != ""]


def _is_preset(cell: str) -> bool:
    return values.is_seed(cell) or cell.upper() == "FALSE"


def _below_header(header: Row, rows: list[Row]) -> list[Row]:
    """Sheets that were joined together repeat the header. A different one begins another table."""
    above = (row for row in rows if row.number <= header.number)
    top = {row.cells for row in above if headings.of(row) or not row.filled[1:] or row is header}
    rows = [row for row in rows if row.number > header.number and row.cells not in top]
    named = [at for at, meaning in headings.of(header).items() if meaning == "name"]
    for place, row in enumerate(rows):
        is_other = len({*row.cells} - {*header.cells, ""}) > 1
        if is_other and any(row[at] == header[at] for at in named):
            return rows[: place - 1] if place and len(rows[place - 1].filled) == 1 else rows[:place]
    return rows


def _beyond_a_gap(rows: list[Row]) -> set[int]:
    """The one or two lone cells that the only blank row parts from the rest."""
    gaps = [n for n, (one, two) in enumerate(pairwise(rows), 1) if two.number > one.number + 1]
    few = min(rows[gaps[0] :], rows[: gaps[0]], key=len) if len(gaps) == 1 else []
    return {row.number for row in few if len(few) <= _TITLE_ROWS and len(row.filled) == 1}


def _is_narrow(rows: list[Row]) -> bool:
    return len(rows) > 1 and [row for row in rows if len(row.filled) == 1] == rows[:1]


def _is_title(row: Row) -> bool:
    is_heading = "person" in headings.of(row).values() and not headers.could_be_person(row)
    return len(row.filled) == 1 and (is_heading or bool(_TITLE.search("".join(row.cells))))


def _is_total(row: Row) -> bool:
    first, *rest = filter(None, row.cells)
    return bool(_TOTAL.fullmatch(first)) and all(map(_is_figure, rest))


def _is_footer(row: Row) -> bool:
    first, *rest = filter(None, row.cells)
    if not all(map(_is_figure, rest)):
        return False  # a remark beside a name
    return bool(_COUNT.fullmatch(first) or _STAMP.fullmatch(" ".join((first, *rest))))


def _is_figure(cell: str) -> bool:
    return cell[0].isdecimal() or not values.could_be_name(cell)


def is_odd(name: str) -> bool:
    signs = (_TOTAL.fullmatch, _REMARK.search, values.MARKER.match, values.is_nothing)
    is_plain = values.could_be_name(name) and not headings.meaning_of(name)
    return not is_plain or any(sign(name) for sign in signs)
