"""The games' and the engine's words, in the language that is active."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.utils import translation

from games.contract import Names
from games.seats import Pair
from games.words import Words

P = ParamSpec("P")
T = TypeVar("T")

_language: ContextVar[str | None] = ContextVar("language", default=None)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """`translation.override`, with a faster `language()`, which a frame calls very often."""
    token = _language.set(code)
    try:
        with translation.override(code):
            yield
    finally:
        _language.reset(token)


def language() -> str:
    return _language.get() or translation.get_language() or settings.LANGUAGE_CODE


def cache_by_language(function: Callable[P, T]) -> Callable[P, T]:
    """`lru_cache` for a function whose result is translated."""

    # Typed, because safe markup equals the same text unescaped.
    @lru_cache(maxsize=2048, typed=True)
    def cached(code: str, /, *args: Any, **kwargs: Any) -> T:
        return function(*args, **kwargs)

    return wraps(function)(lambda *args, **kwargs: cached(language(), *args, **kwargs))


def say(words: Words | None) -> str:
    return words.spoken(translated) if words else ""


@cache_by_language
def translated(message: str) -> str:
    return translation.gettext(message)


def in_sentences(names: Names) -> Names:
    """Isolates right-to-left names, which would otherwise reorder the sentence around them."""
    return Pair(isolated(names.red), isolated(names.blue))


@lru_cache(maxsize=1024)
def isolated(name: str) -> str:
    if any(unicodedata.bidirectional(c) in ("R", "AL") for c in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name
