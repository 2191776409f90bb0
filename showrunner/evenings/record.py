"""Closed evenings. Each is one entry in a shared chain, listing its matches and tournaments."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from games.refusals import Unknown
from games.words import _
from showrunner import journal, stages
from showrunner.engine.chain import Entry, Event
from showrunner.engine.clock import to_datetime
from showrunner.lib import world

CHAIN = "evenings"


@dataclass(frozen=True)
class Evening:
    number: int
    began: datetime
    """When its first match was set up, which gives its date even if it ran past midnight."""
    closed: datetime
    matches: list[str]
    tournaments: list[str]
    stages: dict[str, int]
    """The length of each stage's own chain at closing."""
    audience: list[list[Any]]
    """The stage's name, the rank, the name and the points of each guest."""
    heats: list[str]


def everything() -> list[Evening]:
    """Skips an evening whose entry is damaged, so its matches join the next evening closed."""
    return latest(None)[::-1]


def damaged() -> list[int]:
    return sorted(set(range(1, next_number())) - {evening.number for evening in everything()})


def latest(count: int | None) -> list[Evening]:
    return [_evening(entry) for entry in journal.latest(CHAIN, count) if _is_whole(entry)]


def next_number() -> int:
    return journal.head_of(CHAIN).length + 1


def find(number: int) -> Evening:
    if not 0 < number < next_number():
        raise Unknown(_("There is no such evening."))
    for entry in filter(_is_whole, journal.read(CHAIN, number - 1, number)[0]):
        return _evening(entry)
    raise journal.Damaged(CHAIN, number)


def add(caller: stages.Caller, began: int, **members: object) -> Evening:
    event = Event(caller.role, "closed", {"by": caller.by, "began": began, **members})
    return _evening(journal.append(CHAIN, journal.head_of(CHAIN), [event], world.now())[0])


def _is_whole(entry: Entry) -> bool:
    return {"began", "matches", "tournaments", "stages"} <= entry.data.keys()


def _evening(entry: Entry) -> Evening:
    data = entry.data
    times = to_datetime(data["began"]), to_datetime(entry.at_ms)
    members = data["matches"], data["tournaments"], data["stages"]
    return Evening(entry.seq, *times, *members, data.get("audience", []), data.get("heats", []))
