"""Tells whoever listens in this process that something has happened.

The relay is one listener. It carries news to and from the other processes, as ids only.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal["changed", "odds_wanted", "pulse", "screens", "solver_failed", "tap"]


@dataclass(frozen=True)
class News:
    kind: Kind
    stage: str = ""
    about: Any = None
    """JSON, and never a card."""
    is_local: bool = True
    moment: Any = field(default=None, repr=False)
    """The stage as the change left it, which saves reading it back. It stays in this process."""


Listener = Callable[[News], None]

_listeners: list[Listener] = []


def listen(listener: Listener) -> None:
    """`listener` is called on the announcer's thread, so it must only hand the news on."""
    _listeners.append(listener)


def stop_listening(listener: Listener) -> None:
    _listeners.remove(listener)


def announce(news: News) -> None:
    for listener in tuple(_listeners):
        listener(news)
