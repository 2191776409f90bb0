"""A move that the clock had already made. It does not count, but the trail says when it came."""

from contextlib import suppress

from games.refusals import Illegal
from games.seats import Seat
from showrunner import journal
from showrunner.engine.chain import Entry, Head
from showrunner.journal import Record
from showrunner.stages.change import Caller, changing

LATEST_MS = 10_000
"""A tap later than this was not made against that clock."""


def note_late_tap(stage_id: str, caller: Caller, seat: Seat, prompt: str) -> None:
    """Once for each time-out, and never with its card."""
    with suppress(Illegal), changing(stage_id) as change:
        record = change.record
        timeout = record and _timeout_of(record, prompt)
        if timeout and seat in timeout.data["seats"] and change.now - timeout.at_ms <= LATEST_MS:
            about = {"role": seat, "ms": change.now - timeout.at_ms}
            change.note(caller, "late", about, f"late {seat} {timeout.seq}")


def _timeout_of(record: Record, prompt: str) -> Entry | None:
    """The time-out that ended this decision, if one lately did."""
    for entry in reversed(record.recent):
        if entry.kind == "timeout" and entry.data["seats"]:
            before = journal.load(record.match.id, Head(entry.seq - 1, entry.prev))
            if before.match.prompt_id == prompt:
                return entry
    return None
