"""A column's numbers as seeds. Read lowest first, ratings would give the weakest the byes."""

import re
from typing import Literal

from games.words import _
from showrunner.roster import values
from showrunner.roster.entries import Entry
from showrunner.roster.sheet import Row

Order = Literal["lowest", "highest"]


def guess(header: Row | None, rows: list[Row], column: int | None) -> Order | None:
    """None for ratings. Seeds may have gaps, but no rank is beyond the last row."""
    numbers = [number for row in rows if (number := _number(row[column]))] or [1]
    is_named = not header or re.search("seed|시드", header[column], re.I)
    return None if (min(numbers) > 100 if is_named else max(numbers) > len(rows)) else "lowest"


def assign(entries: list[Entry], column: int | None, order: Order) -> None:
    """With the highest first, equal ratings share a seed."""
    ratings = [_number(each.row[column]) for each in entries]
    for each, rating in zip(entries, ratings, strict=True):
        if order == "lowest":
            each.seed = each.read(values.read_seed, each.row[column], column)
        elif rating is not None:
            each.seed = 1 + sum(other > rating for other in ratings if other is not None)
        elif not values.is_nothing(each.row[column]):
            each.remarks.append(_("The rating is not a number, so there is no seed."))


def _number(text: str) -> float | None:
    plain = re.sub(r"[, '](?=\d{3}\b)", "", text).replace(",", ".")
    return float(plain) if re.fullmatch(r"[-+]?\d+(\.\d+)?", plain) else None
