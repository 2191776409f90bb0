"""Which row, or pair of rows, is the header."""

import re
from itertools import pairwise

from showrunner.roster import headings, values
from showrunner.roster.headings import NAMING, could_be_person
from showrunner.roster.sheet import TOP_ROWS, Row, mostly

_TITLE_ROWS = 5
"""A lone heading lower down than this is somebody's name."""
_SURVEY = re.compile(r'(open-ended )?response|\{"importid".*', re.I)
"""What SurveyMonkey and Qualtrics write below a question."""


def find(rows: list[Row]) -> Row | None:
    """A header of several rows is merged into one, with the last row's number."""
    top = rows[: 2 * TOP_ROWS]
    candidates = [row for place, row in enumerate(top[:TOP_ROWS]) if _is_header(top, place)]
    if not candidates:
        return None
    header = max(candidates, key=_score)
    for upper, lower in pairwise(top):
        if lower is header and _groups(upper, lower):
            header = _merged(upper, lower)
        elif upper.number == header.number and _continues(header, lower):
            header = _merged(header, lower)
    return header


def is_unknown(row: Row, below: list[Row]) -> bool:
    """Whether the row is a header, though it does not say where the names are."""
    return tops_values(row, below) or bool({"seed", "other"} & {*headings.of(row).values()})


def is_weak(header: Row, name: int) -> bool:
    return headings.is_loose(header[name]) or could_be_person(header)


def tops_values(row: Row, below: list[Row]) -> bool:
    """Whether the row has a word above a column of numbers or addresses."""
    words = (
        at for at in row.filled if not values.is_value(row[at]) and not values.is_seed(row[at])
    )
    return len(row.filled) > 1 and any(mostly(below, at, values.is_value) for at in words)


def _score(row: Row) -> tuple[int, int, bool]:
    """The header names the most columns. A title may be "Contestants" too."""
    meanings = set(headings.of(row).values())
    return len(meanings), len(row.filled), "name" in meanings


def _groups(upper: Row, lower: Row) -> bool:
    """Whether `upper` is the top row of a two-row header, and not a title."""
    named = headings.of(upper)
    is_header = len(named) > 1 or any(not lower[at] for at in named)
    return is_header and len(upper.filled) > 1 and _continues(upper, lower)


def _continues(upper: Row, lower: Row) -> bool:
    """Whether `lower` is more header: "First, Last" below "Name", a translation, a survey's row."""
    meanings = set(headings.of(lower).values())
    is_full = len(meanings) > 1 or (len(upper.filled) > 1 and meanings == {"name"})
    is_header = is_full and not could_be_person(lower) and not meanings.isdisjoint(NAMING)
    return not _has_values(lower) and (is_header or any(map(_SURVEY.fullmatch, lower.cells)))


def _merged(upper: Row, lower: Row) -> Row:
    cells, group = [], ""
    for at in range(max(len(upper.cells), len(lower.cells))):
        group = upper[at] or group  # a merged cell is saved in its first column
        meaning = headings.meaning_of(lower[at])
        if meaning in NAMING and headings.names_another(group):
            cells.append(f"{group} {lower[at]}")
        else:
            cells.append(lower[at] if meaning else upper[at] or lower[at])
    return Row(lower.number, tuple(cells))


def _has_values(row: Row) -> bool:
    return any(cell.isdecimal() or "@" in cell for cell in row.cells)


def _is_header(rows: list[Row], place: int) -> bool:
    row, below, meanings = rows[place], rows[place + 1 :], headings.of(rows[place])
    if {*meanings.values()}.isdisjoint(NAMING):
        return False
    if len(row.filled) == 1:
        return _heads_a_list(row, rows[:place], below)
    if not could_be_person(row):
        return len(meanings) > 1 or not _has_values(row)
    is_widest = all(len(above.filled) < len(row.filled) for above in rows[:place])
    is_firm = any(
        meaning in ("name", "person")
        and not headings.is_loose(row[at])
        and not any(each[at].casefold() in headings.ENTRANTS for each in below)
        for at, meaning in meanings.items()
    )
    return not _has_values(row) and (tops_values(row, below) or (is_widest and is_firm))


def _heads_a_list(row: Row, above: list[Row], below: list[Row]) -> bool:
    """A heading that is alone in its row may also be a title, or somebody's name."""
    ((column, meaning),) = headings.of(row).items()
    if below and (headings.of(below[0]).keys() - {column} or tops_values(below[0], below[1:])):
        return False  # the header is the next row
    if meaning != "person":
        is_high = len(above) < (1 if could_be_person(row) else _TITLE_ROWS)
        return is_high and (meaning == "name" or "name" in row[column].casefold())
    if above[1:] or 2 * sum(each.filled != row.filled for each in below) > len(below):
        return False
    is_apart = not above or row.number > above[0].number + 1
    return not could_be_person(row) or (is_apart and not row[column].endswith(" Name"))
