"""Which row, or pair of rows, is the header."""

import re
from itertools import pairwise

from games.refusals import Malformed
from games.words import _
from showrunner.roster import headings, values
from showrunner.roster.sheet import TOP_ROWS, Row, mostly

_TITLE_ROWS = 5
"""A lone heading lower down than this is somebody's name."""
_SURVEY = re.compile(r'(open-ended )?response|\{"importid".*', re.IGNORECASE)
"""What SurveyMonkey and Qualtrics write below a question."""


def find(rows: list[Row]) -> Row | None:
    """A header of several rows is merged into one, with the last row's number."""
    if not (header := _best(rows)):
        return None
    for upper, lower in pairwise(rows[: TOP_ROWS + 2]):
        if lower is header and _groups(upper, lower):
            header = _merged(upper, lower)
        elif upper.number == header.number and _continues(header, lower):
            header = _merged(header, lower)
    return header


def chosen(rows: list[Row], number: int | None) -> Row | None:
    found = find(rows)
    if number is None or (found and found.number == number):
        return found
    if number and number not in (row.number for row in rows):
        raise Malformed(_("Row %(row)s is empty, so it cannot be the header.", row=number))
    return next((row for row in rows if row.number == number), None)


def is_unknown(rows: list[Row]) -> bool:
    """Whether the first row is a header, though it does not say where the names are."""
    return tops_values(rows[0], rows[1:]) or bool(
        {"seed", "other"} & {*headings.of(rows[0]).values()}
    )


def is_doubtful(header: Row, below: list[Row], name: int) -> bool:
    is_person = could_be_person(header) and not tops_values(header, below)
    return is_person or headings.is_loose(header[name])


def _best(rows: list[Row]) -> Row | None:
    """The row near the top that names the most columns. A title may be "Contestants" too."""

    def score(row: Row) -> tuple[int, int, bool]:
        meanings = set(headings.of(row).values())
        return len(meanings), len(row.filled), "name" in meanings

    top = rows[: 2 * TOP_ROWS]
    candidates = (row for place, row in enumerate(top[:TOP_ROWS]) if _is_header(top, place))
    return max(candidates, key=score, default=None)


def could_be_person(row: Row) -> bool:
    """Whether the headings could be a name, such as Nick Guest. "Name" is never a first name."""
    if row[row.filled[0]].casefold() in ("name", "rank", "seed"):
        return False
    return all(
        headings.is_also_a_name(row[at]) or (at > row.filled[0] and headings.is_role(row[at]))
        for at in headings.of(row)
    )


def tops_values(row: Row, below: list[Row]) -> bool:
    """Whether the row has a word above a column of numbers or addresses."""
    return len(row.filled) > 1 and any(
        values.could_be_name(row[at])
        and not values.is_seed(row[at])
        and mostly(below, at, lambda row, cell: not values.could_be_name(cell))
        for at in row.filled
    )


def _groups(upper: Row, lower: Row) -> bool:
    """Whether `upper` is the top row of a two-row header, and not a title."""
    is_header = any(
        not lower[at] or (meaning in headings.NAMING and not headings.is_loose(upper[at]))
        for at, meaning in headings.of(upper).items()
    )
    return is_header and len(upper.filled) > 1 and _continues(upper, lower)


def _continues(upper: Row, lower: Row) -> bool:
    """Whether `lower` is more header: "First, Last" below "Name", a translation, a survey's row."""
    if any(cell.isdecimal() or "@" in cell for cell in lower.cells):
        return False
    if any(map(_SURVEY.fullmatch, lower.cells)):
        return True
    meanings = set(headings.of(lower).values())
    if could_be_person(lower) or not meanings.intersection(headings.NAMING):
        return False
    return len(meanings) > 1 or (len(upper.filled) > 1 and meanings == {"name"})


def _merged(upper: Row, lower: Row) -> Row:
    cells, group = [], ""
    for at in range(max(len(upper.cells), len(lower.cells))):
        group = upper[at] or group  # a merged cell is saved in its first column
        meaning = headings.meaning_of(lower[at])
        if meaning in headings.NAMING and headings.names_another(group):
            cells.append(lower[at] if group == lower[at] else f"{group} {lower[at]}")
        else:
            cells.append(lower[at] if meaning else upper[at] or lower[at])
    return Row(lower.number, tuple(cells))


def _is_header(rows: list[Row], place: int) -> bool:
    row = rows[place]
    meanings = headings.of(row)
    naming = [at for at, meaning in meanings.items() if meaning in headings.NAMING]
    if not naming:
        return False
    if len(row.filled) == 1:
        return _heads_a_list(rows, place)
    is_doubtful = could_be_person(row)
    if len(meanings) > 1 and not is_doubtful:
        return True
    if any(cell.isdecimal() or "@" in cell for cell in row.cells):
        return False
    if not is_doubtful or tops_values(row, rows[place + 1 :]):
        return True
    if any(len(above.filled) >= len(row.filled) for above in rows[:place]):
        return False  # a row as wide is above it, so this row is a person
    return any(
        meanings[at] in ("name", "person")
        and not headings.is_loose(row[at])
        and not any(headings.is_role(below[at]) for below in rows[place + 1 :])
        for at in naming
    )


def _heads_a_list(rows: list[Row], place: int) -> bool:
    """A heading that is alone in its row may also be a title, or somebody's name."""
    row, below = rows[place], rows[place + 1 :]
    ((column, meaning),) = headings.of(row).items()
    if below and (headings.of(below[0]).keys() - {column} or tops_values(below[0], below[1:])):
        return False  # the header is the next row
    if meaning == "person":
        if 2 * sum(each.filled != row.filled for each in below) > len(below):
            return False
        if could_be_person(row):
            is_apart = place == 0 or (place == 1 and row.number > rows[0].number + 1)
            return is_apart and not re.search(r" Name$", row[column])
        return place <= 1
    if could_be_person(row):
        return place == 0 and "name" in row[column].casefold()
    return place < _TITLE_ROWS and (meaning == "name" or "name" in row[column].casefold())
