"""Rebuilding a match from its entries, by carrying out each command again.

Entries hold the moves and what they caused. A replay that gives other entries is an error, so a
change to the rules cannot silently give an old match another winner.
"""

import json
from collections.abc import Iterator, Mapping, Sequence

from games.refusals import Refusal
from showrunner.engine import commands
from showrunner.engine.chain import Entry, Event
from showrunner.engine.match import Command, Match
from showrunner.engine.setup import Setup
from showrunner.engine.step import NewSeed

BAD_DATA_ERRORS = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)
"""What the rules may raise when given the data of a forged or damaged entry."""


class Diverged(Exception):
    """A stored entry differs from the one that the replay produced."""

    def __init__(self, seq: int, why: str) -> None:
        super().__init__(f"entry {seq}: {why}")
        self.seq = seq
        self.why = why


def steps(
    entries: Sequence[Entry], seeds: Mapping[int, str], match: Match | None = None
) -> Iterator[tuple[Match, Sequence[Entry]]]:
    """The match after each command, with that command's entries. Starts from `match` if given."""
    unused = (seeds[seq] for seq in sorted(seeds))
    position = 0
    while position < len(entries):
        first = entries[position]
        try:
            match, events = _redo(match, first, lambda: next(unused, ""))
        except Refusal as refusal:
            raise Diverged(first.seq, f"the rules refuse it: {refusal.message}") from refusal
        except BAD_DATA_ERRORS as error:
            raise Diverged(first.seq, "its data is not that of such an entry") from error
        recorded = entries[position : position + len(events)]
        _compare(first.seq, events, recorded)
        position += len(events)
        yield match, recorded


def _redo(match: Match | None, entry: Entry, seeds: NewSeed) -> tuple[Match, list[Event]]:
    data = entry.data
    if match is None:
        setup = Setup.from_pinned(data)
        creation = commands.creation(data.get("by"), data.get("id"))
        return commands.create(data["match"], setup, creation, entry.at_ms, seeds)
    sender = data.get("by"), data.get("device"), data.get("id")
    sent = Command(entry.kind, entry.actor, data, *sender, as_of=data.get("as_of"))
    return commands.decide(match, commands.checked(sent, match.game), entry.at_ms, seeds)


def _compare(seq: int, events: Sequence[Event], recorded: Sequence[Entry]) -> None:
    if not events:
        raise Diverged(seq, "it repeats an earlier action")
    for event, entry in zip(events, recorded, strict=False):
        if difference := _difference(event, entry):
            raise Diverged(entry.seq, difference)
    if len(recorded) < len(events):
        missing = events[len(recorded)].kind
        raise Diverged(seq + len(recorded), f"a {missing!r} entry is missing")


def _difference(event: Event, entry: Entry) -> str | None:
    """Names no value, since this can reach a log and a value can be a card."""
    if (event.actor, event.kind) != (entry.actor, entry.kind):
        return f"the rules give a {event.kind!r} entry by {event.actor!r} here"
    # Compared as JSON, because to Python true is 1.
    due, found = (
        {(name, json.dumps(value, sort_keys=True)) for name, value in data.items()}
        for data in (event.data, entry.data)
    )
    return f"its {min(due ^ found)[0][:40]!a} is not what the rules give" if due != found else None
