"""The hash chain. Its format is permanent: stored matches and exports are checked against it."""

import hashlib
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import rfc8785

from games.contract import Data
from showrunner.engine.clock import to_datetime, to_ms

FORMAT = 1
GENESIS = "0" * 64


@dataclass(frozen=True)
class Event:
    """An entry's content, before it is numbered and hashed."""

    actor: str
    kind: str
    data: Data
    seed: str | None = None
    """A shuffle's seed. It is stored outside the entry, and disclosed only in the export."""


@dataclass(frozen=True)
class Entry:
    seq: int
    at: str
    actor: str
    kind: str
    data: Data = field(hash=False)
    nonce: str
    """Secret until the export. It stops a secret card being guessed from the entry's hash."""
    prev: str
    hash: str

    @property
    def at_ms(self) -> int:
        return to_ms(datetime.fromisoformat(self.at))


@dataclass(frozen=True)
class Head:
    """Where a chain ends."""

    length: int = 0
    hash: str = GENESIS


def link(head: Head, event: Event, now: int, nonce: str) -> tuple[Entry, str]:
    """The entry that follows `head`, and the canonical text that its hash covers."""
    fields: dict[str, Any] = {
        "seq": head.length + 1,
        "at": timestamp(now),
        "actor": event.actor,
        "kind": event.kind,
        "data": event.data,
        "nonce": nonce,
        "prev": head.hash,
    }
    text = canonical(fields)
    return Entry(**fields, hash=digest(text)), text


def canonical(value: Any) -> str:
    return rfc8785.dumps(value).decode()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def timestamp(ms: int) -> str:
    return to_datetime(ms).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def is_note(entry: Entry) -> bool:
    """Whether an entry in a stage's own chain has a note's fields. A damaged entry may not."""
    return isinstance(entry.data.get("event"), str) and isinstance(entry.data.get("about"), dict)
