"""Searching past matches, and each match's result after any ruling."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from games.words import Words, _
from showrunner import journal
from showrunner.engine.chain import Entry
from showrunner.models import Match
from showrunner.tournaments.models import Booking

_SEARCHED = ("red", "blue", "stage__name", "booking__title", "booking__tournament__name")
_MOST_WORDS = 8
_LATIN = [*map(chr, range(0xC0, 0x250)), *map(chr, range(0x1E00, 0x1F00))]

_RULINGS = {"voided": _("Voided"), "corrected": _("Corrected")}
_ENDINGS = {"forfeit": _("Forfeit"), "abandoned": _("Abandoned")}


@dataclass(frozen=True)
class Result:
    match: Match
    ruling: Entry | None
    """The latest tournament entry that voided or corrected this match."""

    @property
    def booking(self) -> Booking | None:
        return getattr(self.match, "booking", None)

    @property
    def winner(self) -> str:
        """The name of whoever now counts as the winner, if anyone does."""
        seat = self.ruling.data.get("winner", "") if self.ruling else self.match.winner
        return {"red": self.match.red, "blue": self.match.blue}.get(seat, "")

    @property
    def remark(self) -> Words | None:
        """None for a match that was simply won."""
        match = self.match
        if self.ruling:
            return _RULINGS[self.ruling.kind]
        if match.is_set_aside:
            return _("Set aside")
        if not match.ended:
            return _("Being played") if match.started_at else _("Not started")
        if match.winner == "draw":
            return _("Drawn")
        return _ENDINGS.get(match.ended) if match.started_at or match.winner else _("Not played")


def matches() -> QuerySet[Match]:
    return Match.objects.select_related("stage", "booking__tournament")


def search(among: QuerySet[Match], text: str) -> QuerySet[Match]:
    """Matches that have every word in some searched field, ignoring case and accents."""
    for word in unicodedata.normalize("NFC", text).replace("\0", " ").split()[:_MOST_WORDS]:
        pattern = "".join(map(_any_form, word))
        found = Q(id=word)
        for field in _SEARCHED:
            found |= Q(**{f"{field}__regex": pattern})
        among = among.filter(found)
    return among


def of(rows: Iterable[Match]) -> list[Result]:
    """One query, however many tournaments they belong to."""
    rows = list(rows)
    chains = {row.booking.tournament.chain for row in rows if hasattr(row, "booking")}
    rulings = {entry.data.get("match"): entry for entry in journal.of_kinds(chains, list(_RULINGS))}
    return [Result(row, rulings.get(row.id)) for row in rows]


def _base(letter: str) -> str:
    first = unicodedata.normalize("NFD", letter)[0]
    return first.lower() if first.isascii() else letter


def _any_form(letter: str) -> str:
    """A regex for the letter in any case or accent, which the databases cannot ignore alike."""
    if not letter.isalpha():
        return re.escape(letter)
    base = _base(letter)
    accented = "".join(each for each in _LATIN if _base(each) == base)
    return f"[{letter}{base.lower()[0]}{base.upper()[0]}{accented}]"
