"""What every kind of file is turned into: rows of tidy text, and notes on how it was read."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from games.refusals import Malformed
from games.words import Words, _

MOST_CONTESTANTS = 1024
MOST_BYTES = 5 * 1024 * 1024
MOST_COLUMNS = 256
TOP_ROWS = 30
"""How many rows are searched for a header."""
TOO_MANY = _("A roster holds at most 1,024 contestants.")
TOO_LARGE = _("That is over 5 MB. Save only the sheet with the names, or paste them.")

_SPACES = re.compile(r"[ \t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]+")
_INVISIBLE = re.compile(r"[\xad\u200b\u2060\ufeff]")
# Address books wrap what is copied from them in direction marks.
_EDGES = " \0\r\n\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
_LONGEST_CELL = 1000
_LONGEST_QUOTE = 40


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet shows it: from 1, blank rows included."""
    cells: tuple[str, ...]
    faults: Mapping[int, Words] = field(default_factory=dict)
    """Cells that cannot be read, by column. They matter only in a column that is used."""
    marks: Mapping[int, Words] = field(default_factory=dict)
    """Cells that are hidden or struck out, by column."""

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]

    @property
    def quoted(self) -> str:
        return quote(", ".join(filter(None, self.cells)))


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    notes: list[Words]
    may_split_names: bool = False
    """Whether the delimiter is one that a name could hold."""
    title: str = ""
    titles: tuple[str, ...] = ()
    refusal: Words | None = None
    """Why there are no rows, until the host chooses another sheet."""


def tidy(text: str) -> str:
    text = _SPACES.sub(" ", _INVISIBLE.sub("", text)).strip(_EDGES)
    return unicodedata.normalize("NFC", text[:_LONGEST_CELL])


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def limited(rows: Iterable[Row]) -> list[Row]:
    """Stops as soon as there are more than any roster and its title could fill."""
    most = MOST_CONTESTANTS + 2 * TOP_ROWS
    found = list(islice(rows, most + 1))
    if len(found) > most:
        raise Malformed(TOO_MANY)
    return found


def mostly(rows: list[Row], column: int, test: Callable[..., bool], *beside: int) -> bool:
    """Whether more than half of the column's filled cells pass, each with the cells `beside` it."""
    results = [test(*(row[at] for at in (column, *beside))) for row in rows if row[column]]
    return 2 * sum(results) > len(results)


def quote(text: str) -> str:
    """Short, and safe to print in a message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:_LONGEST_QUOTE])
    return shown + "…" * (len(text) > _LONGEST_QUOTE)


def letter(column: int) -> str:
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def listed(items: Iterable[object], most: int = 10) -> str:
    texts = list(map(str, items))
    return ", ".join(texts[:most]) + ", …" * (len(texts) > most)


def is_hangul(text: str) -> bool:
    return bool(re.fullmatch("[가-힣]+", text))
