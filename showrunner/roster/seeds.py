"""A column's numbers as seeds. Read lowest first, ratings would give the weakest the byes."""

import re
from typing import Literal

from games.refusals import Malformed
from games.words import Words, _
from showrunner.roster import values
from showrunner.roster.entries import Entry
from showrunner.roster.sheet import Row

Order = Literal["lowest", "highest"]

_RATINGS = _("The seed column may hold ratings, so nobody is seeded. Say which way it runs.")
_PLACES = _("The seed column is read with the lowest first. If it holds points, say so.")


def assign(
    entries: list[Entry],
    header: Row | None,
    column: int | None,
    order: Order | None,
    notes: list[Words],
) -> Order | None:
    """Returns the order that was used. With the highest first, equal ratings share a seed."""
    cells = [each.row[column] for each in entries]
    numbers = [number for number in map(_number, cells) if number is not None]
    is_named = header and re.search("seed|시드", header[column], re.I)
    if not order and min(numbers, default=1) > (100 if is_named else 3):  # nobody is near first
        notes.append(_RATINGS)
        return None
    if not order and not is_named and max(numbers, default=0) > len(cells):
        notes.append(_PLACES)
    for each, cell in zip(entries, cells, strict=True):
        if order != "highest":
            each.seed = each.read(values.read_seed, cell, column)
        elif (rating := each.read(_read_rating, cell, column)) is not None:
            each.seed = 1 + sum(number > rating for number in numbers)
    return order or "lowest"


def _number(text: str) -> float | None:
    plain = re.sub(r"[, '](?=\d{3}\b)", "", text).replace(",", ".")
    return float(plain) if re.fullmatch(r"[-+]?\d+(\.\d+)?", plain) else None


def _read_rating(text: str) -> float | None:
    if (number := _number(text)) is None and not values.is_nothing(text):
        raise Malformed(_("A rating is a number, or is left empty."))
    return number
