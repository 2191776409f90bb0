"""What upkeep is due in a round. It only reads, so it needs no lock and no tap waits for it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from games.seats import SEATS, Seat
from showrunner import journal
from showrunner.audience import scores
from showrunner.engine.chain import Head
from showrunner.heats import absences, wall
from showrunner.heats.models import Heats
from showrunner.heats.swiss.book import Book, Table
from showrunner.journal import Damaged, Record
from showrunner.lib.sql import Param, Prepared
from showrunner.models import Access, Stage

FAREWELL_MS = 12_000
"""How long the phones, and the projector, stay on a match that has ended."""


_heads = Prepared(
    Stage.objects.filter(parent=Param("stage")).values_list("id", "match_id", "length", "head")
)
_seats = Prepared(
    Access.objects.filter(stage__parent=Param("stage"), role__in=SEATS).values_list(
        "stage_id", "role", "device", "guest_key"
    )
)


def records_of(stage_id: str, tables: tuple[Table, ...]) -> dict[int, Record | None]:
    """Each table's match as it stands, by table. None if its record is damaged or set aside."""
    heads = {
        id_: (match, Head(length, hash_)) for id_, match, length, hash_ in _heads(stage=stage_id)
    }
    return {table.number: _record(*heads[table.stage_id]) for table in tables}


def _record(match_id: str | None, head: Head) -> Record | None:
    try:
        return journal.load(match_id, head) if match_id and head.hash else None
    except Damaged:
        return None


@dataclass
class Survey:
    heats: Heats
    stage: Stage
    book: Book
    now: int

    @cached_property
    def records(self) -> dict[int, Record | None]:
        return records_of(self.stage.id, self.book.tables)

    def is_done(self, table: Table) -> bool:
        return table.result.ended is not None and self.now - table.result.ended >= FAREWELL_MS

    @cached_property
    def deserted(self) -> list[tuple[Table, tuple[Seat, ...]]]:
        """Each with the seats that have stopped playing."""
        return [
            (table, gone)
            for table in self.book.tables
            if (record := self.records[table.number]) and (gone := absences.seats_gone(record))
        ]

    @cached_property
    def misnamed(self) -> list[Table]:
        return [
            table
            for table in self.book.tables
            if (record := self.records[table.number])
            and not table.is_over
            and list(record.match.names) != [self.book.entrants[n].name for n in table.pair]
        ]

    @cached_property
    def misseated(self) -> list[tuple[str, str, str | None]]:
        """A table's stage, a seat, and the guest who should have it, if any.

        A guest has their seat until a little after the match, and again if a void reopens it.
        """
        keys = {guest.id: guest.key for guest in scores.guests(self.stage)}
        wanted: dict[tuple[str, str], str | None] = {
            (table.stage_id, seat): self.book.entrants[number].guest_id
            for table in self.book.tables
            if not self.is_done(table)
            for seat, number in table.pair.items()
        }
        found = []
        for stage_id, role, device, is_guests in _seats(stage=self.stage.id):
            guest_id = wanted.get((stage_id, role))
            is_a_spare = guest_id and device and not is_guests  # which the host paired on the desk
            if device != keys.get(guest_id or "", "") and not is_a_spare:
                found.append((stage_id, role, guest_id))
        return found

    @property
    def in_play(self) -> Table | None:
        return next((table for table in self.book.tables if not table.is_over), None)

    @property
    def is_time_to_cut(self) -> bool:
        """Whether the projector should move on: to a table in play, or else to the standings."""
        shown, tables = self.stage.featured, self.book.tables
        if shown and any(t.stage_id == shown["stage"] and not self.is_done(t) for t in tables):
            return False
        is_told = all(self.now - (t.result.ended or self.now) >= wall.TOLD_MS for t in tables)
        return bool(self.in_play or (shown and is_told))

    @cached_property
    def wall(self) -> dict[str, Any]:
        return wall.now_showing(self.heats.wall, self.book, self.records, self.now)
