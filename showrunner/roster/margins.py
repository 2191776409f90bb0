"""Rows around the list that are not contestants: titles, totals and an export's date."""

import re
from itertools import pairwise

from games.words import _
from showrunner.roster import headers, headings, values
from showrunner.roster.sheet import Note, Row, listed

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
_REMARK = re.compile(r": |\w[:?]$|\d+[-/.]\d+[-/.]\d+|^[(*※]|(\S+ ){6}")


def below_header(header: Row, rows: list[Row]) -> list[Row]:
    """Sheets that were joined together repeat the header."""
    top = {row.cells for row in rows if row.number <= header.number}
    return [row for row in rows if row.number > header.number and row.cells not in top]


def below_title(rows: list[Row], notes: list[Note]) -> list[Row]:
    """Drops a title from a list with no header, going by the title's words or layout."""
    while len(rows) > 1 and _is_title(rows[0]):
        rows = rows[1:]
    gaps = [n for n, (one, two) in enumerate(pairwise(rows), 1) if two.number > one.number + 1]
    stands_apart = len(gaps) == 1 and gaps[0] <= _TITLE_ROWS and 2 * gaps[0] < len(rows)
    is_narrow = len(rows) > 1 and [row for row in rows if len(row.filled) == 1] == rows[:1]
    if stands_apart and is_narrow:
        return rows[1:]
    if stands_apart or is_narrow:
        words = _(
            "Row %(row)s, “%(text)s”, is read as a name. If it is a title, delete it, or head the "
            "names with “Name”.",
            row=rows[0].number,
            text=rows[0].quoted,
        )
        notes.append(Note(words, is_warning=True))
    return rows


def without_footers(rows: list[Row]) -> list[Row]:
    rows = [row for row in rows if not _is_footer(row)]
    while len(rows) > 1 and _is_total(rows[-1]):
        rows.pop()
    return rows


def note_doubts(rows: list[Row], names: list[str], notes: list[Note]) -> None:
    """Warns of rows that may be remarks. They are kept, since they may be late sign-ups."""
    gaps = [two.number for one, two in pairwise(rows) if two.number > one.number + 1]
    tail = [row for row in rows if len(gaps) == 1 and row.number >= gaps[0]]
    apart = tail if len(tail) <= min(_TITLE_ROWS, len(rows) / 2) else []
    if doubts := [
        f"{row.number} (“{row.quoted}”)"
        for row, name in zip(rows, names, strict=True)
        if (row in apart and len(row.filled) == 1) or _is_odd(name)
    ]:
        words = _(
            "These rows are read as names, but may be headings or remarks: %(list)s.",
            list=listed(doubts),
        )
        notes.append(Note(words, is_warning=True))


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


def _is_odd(name: str) -> bool:
    is_text = values.could_be_name(name) and not _TOTAL.fullmatch(name)
    return not is_text or bool(_REMARK.search(name) or headings.meaning_of(name))
