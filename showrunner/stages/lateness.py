"""A tap that arrives after its time-out does not count, but the trail records how late it was."""

from contextlib import suppress

from games.refusals import Illegal
from games.seats import Seat
from showrunner import journal
from showrunner.engine.chain import Entry, Head
from showrunner.journal import Record
from showrunner.stages.change import Caller, changing

LATEST_MS = 10_000
"""A tap later than this is taken to be unrelated to the time-out, and is not recorded."""


def note_late_tap(stage_id: str, caller: Caller, seat: Seat, move: str, prompt: str) -> None:
    """At most one note for each seat and time-out. The note never names the card."""
    with suppress(Illegal), changing(stage_id) as change:
        record = change.record
        timeout = record and move in record.match.game.moves and _timeout_of(record, prompt)
        if timeout and seat in timeout.data["seats"] and change.now - timeout.at_ms <= LATEST_MS:
            about = {"role": seat, "ms": change.now - timeout.at_ms}
            change.note(caller, "late", about, f"late {seat} {timeout.seq}")


def _timeout_of(record: Record, prompt: str) -> Entry | None:
    """The recent time-out that ended the decision `prompt`, if there is one."""
    for entry in reversed(record.recent):
        if entry.kind == "timeout" and entry.data["seats"]:
            before = journal.load(record.match.id, Head(entry.seq - 1, entry.prev))
            if before.match.prompt_id == prompt:
                return entry
    return None
