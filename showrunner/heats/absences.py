"""Who has stopped playing. It is read from the match's chain, so a lost phone needs no signal."""

from functools import lru_cache

from games.seats import SEATS, Seat
from showrunner import journal
from showrunner.engine.chain import Entry
from showrunner.journal import Record

MISSED_MOVES = 3
_ENTRIES_READ = 40 * MISSED_MOVES


def seats_gone(record: Record) -> tuple[Seat, ...]:
    """Those for whom the clock has made the last `MISSED_MOVES` moves."""
    if record.match.outcome or not any(map(_timed_out, record.recent)):
        return ()
    return _seats_gone(record.match.id, record.head.hash)


@lru_cache(maxsize=256)
def _seats_gone(match_id: str, head: str) -> tuple[Seat, ...]:
    newest_first = journal.latest(journal.match_chain(match_id), _ENTRIES_READ)
    missed = {seat: _missed(seat, newest_first) for seat in SEATS}
    if max(missed.values()) < MISSED_MOVES:
        return ()
    # Where seats take turns, one of two who have both gone is a move behind the other.
    latest = next(filter(None, map(_timed_out, newest_first)))
    return tuple(seat for seat in SEATS if missed[seat] + (seat not in latest) >= MISSED_MOVES)


def _missed(seat: Seat, newest_first: list[Entry]) -> int:
    """Since their last tap, or since the host last stood in for them or corrected the match."""
    count = 0
    for entry in newest_first:
        is_the_hosts = entry.data.get("seat") == seat or entry.kind in ("void", "resume")
        if entry.actor == seat or (entry.actor == "host" and is_the_hosts):
            break
        count += seat in _timed_out(entry)
    return count


def _timed_out(entry: Entry) -> list[str]:
    seats: list[str] = entry.data["seats"] if entry.kind == "timeout" else []
    return seats
