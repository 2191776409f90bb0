"""Searching past matches."""

import re
import unicodedata

from django.db.models import Q, QuerySet

from showrunner.models import Match, Matches

_SEARCHED = (
    *("red", "red_contestant__name", "red_contestant__on_air"),
    *("blue", "blue_contestant__name", "blue_contestant__on_air"),
    *("stage__name", "booking__title", "booking__tournament__name"),
)
_MOST_WORDS = 8
_LATIN = [*map(chr, range(0xC0, 0x250)), *map(chr, range(0x1E00, 0x1F00))]


def matches() -> Matches:
    return Match.objects.with_contestants().select_related(
        "stage", "booking__tournament", "pairing"
    )


def search(among: QuerySet[Match], text: str) -> QuerySet[Match]:
    """Matches that have every word in some searched field, ignoring case and accents."""
    for word in unicodedata.normalize("NFC", text).replace("\0", " ").split()[:_MOST_WORDS]:
        pattern = "".join(map(_any_form, word))
        found = Q(id=word)
        for field in _SEARCHED:
            found |= Q(**{f"{field}__regex": pattern})
        among = among.filter(found)
    return among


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
