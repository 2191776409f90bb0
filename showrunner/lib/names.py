"""Comparing people's names."""

import unicodedata
from collections import Counter
from collections.abc import Iterable


def key(name: str) -> str:
    """The same for names that an audience could not tell apart."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in plain if not c.isspace() and unicodedata.category(c) != "Cf")


def repeated(names: Iterable[str]) -> set[str]:
    """The keys of the names that occur more than once."""
    return {each for each, count in Counter(map(key, names)).items() if count > 1}
