"""`Action` defines a type of command. An `unless_X` function gives a refusal unless X holds."""

from collections.abc import Callable
from dataclasses import dataclass

from games.words import Words, _
from showrunner.engine.match import Match
from showrunner.engine.step import Step

HOST = frozenset({"host"})
PLAYERS = frozenset({"red", "blue", "table"})


@dataclass(frozen=True)
class Action:
    actors: frozenset[str]
    obstacle: Callable[[Match], Words | None]
    """Why the command is illegal now, or None. Used for refusals and for the view's `legal`."""
    run: Callable[[Step], None]
    fields: tuple[str, ...] = ()


def nothing(match: Match) -> None:
    return None


def unless_unfinished(match: Match) -> Words | None:
    return _("The match is over.") if match.outcome else None


def unless_in_lobby(match: Match) -> Words | None:
    started = _("The match has already started.") if match.started else None
    return unless_unfinished(match) or started


def unless_under_way(match: Match) -> Words | None:
    return unless_unfinished(match) or (None if match.started else _("The match has not started."))


def unless_running(match: Match) -> Words | None:
    return unless_under_way(match) or (_("The match is paused.") if match.pause else None)
