"""Rows around the list that are not contestants: titles, totals and an export's date."""

import re
from collections.abc import Callable
from itertools import pairwise

from showrunner.roster import headings, values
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
_FOOTER = re.compile(
    rf"{_SUM} ?[:=].*|({_SUM}\W*(of )?)?\d+ {_PEOPLE}( in total| total)?\W*"
    rf"|({_SUM} |number of |no\. of ){_PEOPLE}[\W\d]*|(총|{_SUM})?[^\d]{{0,8}}\d+ ?명\W*"
    r"|((last|report) )?(exported|generated|printed|created|updated|downloaded|as of)"
    r"(:| (on|at|by|from|with) |\W*\d| \w+ \d\d?,? \d{4}).*|page \d+( ?(of|/) ?\d+)?"
    r"|\W*end of (list|report)\W*|(출력|작성|생성|수정)일.*\d.*",
    re.I,
)
_REMARK = re.compile(r"@|\d{6}|: |\w[:?]$|\d+[-/.]\d+[-/.]\d+|^[(*※]|(\S+ ){6}")


def body(header: Row | None, rows: list[Row]) -> list[Row]:
    if header:  # sheets that were joined together repeat it
        top = {row.cells for row in rows if row.number <= header.number}
        rows = [row for row in rows if row.number > header.number and row.cells not in top]
    rows = [row for row in rows if not _is_footer(row, _FOOTER)]
    while rows[1:] and _is_footer(rows[-1], _TOTAL):
        rows.pop()
    while rows[1:] and not header and _is_title(rows[0], rows[1:]):
        rows.pop(0)
    return rows


def apart(rows: list[Row], header: Row | None) -> list[Row]:
    """Lone cells that may be titles or remarks by their place, or else early or late sign-ups."""
    gaps = [n for n, (one, two) in enumerate(pairwise(rows), 1) if two.number > one.number + 1]
    few = min(rows[gaps[0] :], rows[: gaps[0]], key=len) if len(gaps) == 1 else []
    lone = [row for row in rows if not row.filled[1:]]
    is_narrow = not header and rows[1:] and lone == rows[:1]
    return lone if is_narrow else [row for row in few if len(few) <= _TITLE_ROWS and row in lone]


def unlisted(rows: list[Row], name_in: Callable[[Row], str]) -> tuple[dict[str, str], list[Row]]:
    """A list's lines without their numbers, and the rows but its title and its unsigned lines."""
    bare: dict[str, str] = {}
    for name in map(name_in, rows):
        if found := values.MARKER.match(name) or re.match(rf"{len(bare) + 1}( |$)", name):
            bare[name] = name[found.end() :]
    marked = [row for row in rows if name_in(row) in bare]
    if len(marked) < max(2, len(rows) / 2) or not any(bare.values()):
        return {}, rows  # "1. FC Köln" among other names keeps its number
    return bare, [row for row in rows[rows.index(marked[0]) :] if bare.get(name_in(row)) != ""]


def _is_title(row: Row, below: list[Row]) -> bool:
    is_heading = "person" in headings.of(row).values() and not headings.could_be_person(row)
    tops_table = below[1:] and below[0].number > row.number + 1 and all(r.filled[1:] for r in below)
    return not row.filled[1:] and any((is_heading, tops_table, _TITLE.search("".join(row.cells))))


def _is_footer(row: Row, pattern: re.Pattern[str]) -> bool:
    """Not if there are words beside it, since it may then be a remark beside a name."""
    first, *rest = filter(None, row.cells)
    is_alone = all(cell[0].isdecimal() or values.is_value(cell) for cell in rest)
    return is_alone and any(map(pattern.fullmatch, (first, " ".join((first, *rest)))))


def is_odd(name: str) -> bool:
    signs = (_TOTAL.fullmatch, _REMARK.search, values.MARKER.match, values.is_nothing)
    return any(sign(name) for sign in (*signs, values.is_value, headings.meaning_of))
