"""A list that was written along one line, as in a message."""

import re

from games.refusals import Malformed
from games.words import Words, _
from showrunner.roster import headings, values
from showrunner.roster.sheet import MOST_COLUMNS, Row

SUFFIX = re.compile(r"jr\.?|sr\.?|ii|iii|iv|ph\.?d\.?|m\.?d\.?", re.IGNORECASE)
"""Suffixes that follow a comma within one name, as in "King, Jr."."""


def one_a_row(row: Row, notes: list[Words]) -> list[Row]:
    """Splits a file's only row into a row for each name, unless it describes one contestant."""
    names: list[str] = []
    for cell in filter(None, row.cells):
        if names and SUFFIX.fullmatch(cell):
            names[-1] += f", {cell}"
        else:
            names.append(cell)
    if row.faults or not _are_people(names):
        return [row]
    if len(row.cells) >= MOST_COLUMNS:  # the rest were not read
        raise Malformed(_("Row %(row)s is too long. Put one name on each line.", row=row.number))
    notes.append(_("Row %(row)s is read as a list of names.", row=row.number))
    return [Row(row.number, (name,)) for name in names]


def _are_people(names: list[str]) -> bool:
    """False for "Ana, Silva" (one name) and "Ana Silva, Ana, Rio" (a name and its on-air name)."""
    if len(names) < 2 or any(map(values.is_value, names)) or all(map(headings.meaning_of, names)):
        return False
    if all(map(values.is_whole_name, names)):
        return True
    return len(names) > 3 or (len(names) == 3 and names[1].casefold() not in names[0].casefold())
