"""Which known contestants a name may mean. These are only suggestions: the host decides."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from showrunner.lib import names
from showrunner.models import Contestant

SAME, PART, NEAR, UNLIKE = range(4)
_NEAR_FROM = 0.8
_SHORTEST_PREFIX = 3
_KOREAN_NAME = re.compile("[가-힣]{3,4}")


@dataclass(frozen=True)
class Suggestion:
    contestant: Contestant
    likeness: int


def suggestions(name: str, among: Iterable[Contestant]) -> list[Suggestion]:
    """The likeliest first, and of those, whoever is on the roster."""
    found = (
        Suggestion(each, min(likeness(name, known) for known in {each.name, each.label}))
        for each in among
    )
    alike = (each for each in found if each.likeness != UNLIKE)
    return sorted(alike, key=lambda each: (each.likeness, not each.contestant.on_roster))


def is_clear(found: list[Suggestion]) -> bool:
    """Whether just one of them has that very name."""
    return sum(each.likeness == SAME for each in found) == 1


def likeness(one: str, other: str) -> int:
    if names.key(one) == names.key(other):
        return SAME
    ours, theirs = _words(one), _words(other)
    if not (ours and theirs):
        return UNLIKE
    if "".join(ours) == "".join(theirs) or _is_part(ours, theirs) or _is_part(theirs, ours):
        return PART
    # Decomposed, so that one wrong key in a Korean syllable is one wrong letter.
    spellings = SequenceMatcher(a=_decomposed("".join(ours)), b=_decomposed("".join(theirs)))
    is_near = spellings.quick_ratio() >= _NEAR_FROM and spellings.ratio() >= _NEAR_FROM
    return NEAR if is_near else UNLIKE


def _is_part(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """Such as Ben or Ben L. of Benjamin Lee, and 민준 of 김민준."""
    if len(short) == len(long) == 1 and _KOREAN_NAME.fullmatch(long[0]):
        return len(short[0]) > 1 and long[0].endswith(short[0])
    starts = all(any(word.startswith(part) for word in long) for part in short)
    return starts and any(len(part) >= _SHORTEST_PREFIX or part in long for part in short)


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    """Without case, accents or punctuation."""
    plain = "".join(c for c in _decomposed(name.casefold()) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain)))


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFKD", text)
