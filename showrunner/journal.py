"""The only reader and writer of entries. Each chain belongs to one thing, such as a match."""

import json
import logging
import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from django.db import IntegrityError, connection
from django.db.models import BinaryField, QuerySet
from django.db.models.functions import Cast

from games.refusals import Illegal, Unknown
from games.words import Words, _
from showrunner import models
from showrunner.engine import chain as chains
from showrunner.engine import replay
from showrunner.engine.chain import Entry, Event, Head
from showrunner.engine.match import Match
from showrunner.lib import sql, world

RECENT_ENTRIES = 24
_CACHED_RECORDS = 1024
"""Enough that no table of the largest heats is dropped while its players think."""

Seeds = dict[int, str]

logger = logging.getLogger(__name__)


class Damaged(Illegal):
    """From entry `seq` on, a chain is not as it was written, or replays differently."""

    def __init__(self, chain: str, seq: int, message: Words | None = None) -> None:
        super().__init__(
            message or _("Entry %(seq)s of this record is damaged or missing.", seq=seq)
        )
        self.chain, self.seq = chain, seq

    def again(self) -> "Damaged":
        """A copy to raise. Raising a stored exception again would grow its traceback."""
        return Damaged(self.chain, self.seq, self.message)


@dataclass(frozen=True)
class Record:
    """A match as its chain leaves it."""

    match: Match
    head: Head
    recent: tuple[Entry, ...]

    def after(self, match: Match, entries: Sequence[Entry]) -> "Record":
        return _record(match, (*self.recent, *entries))


def match_chain(match_id: str) -> str:
    return f"match:{match_id}"


def stage_chain(stage_id: str) -> str:
    return f"stage:{stage_id}"


def append(chain: str, head: Head, events: Iterable[Event], now: int) -> list[Entry]:
    """Add `events` after `head`. The caller holds the lock of whatever the chain belongs to."""
    entries, new = [], []
    for event in events:
        entry, text = chains.link(head, event, now, world.nonce())
        head = Head(entry.seq, entry.hash)
        entries.append(entry)
        new.append(vars(_Row(chain, entry.seq, text, entry.hash, event.seed or "")))
    try:
        sql.insert(models.Entry, new)
    except IntegrityError:
        # A row that this chain never wrote already has the next sequence number.
        raise _remember_damage(entries[0].prev, Damaged(chain, entries[0].seq)) from None
    return entries


def begin(match: Match, events: Iterable[Event], now: int) -> Record:
    return _record(match, append(match_chain(match.id), Head(), events, now))


def read(chain: str, after: int = 0, upto: int | None = None) -> tuple[list[Entry], Seeds]:
    """A chain's entries, and the seeds of the shuffles among them. Raises `Damaged`."""
    rows = _chain(chain).filter(seq__gt=after)
    entries: list[Entry] = []
    seeds: Seeds = {}
    for seq, row in enumerate(
        _rows(rows if upto is None else rows.filter(seq__lte=upto)), after + 1
    ):
        entry = row.entry()
        if row.seq != seq or not row.is_as_hashed or (entries and entry.prev != entries[-1].hash):
            raise Damaged(chain, seq)
        entries.append(entry)
        if row.seed:
            seeds[seq] = row.seed
    return entries, seeds


def read_match(match_id: str) -> tuple[list[Entry], Seeds]:
    """`read` for a whole match. Its `Match` row reveals whether its last entries are gone."""
    listed = models.Match.objects.staged().filter(id=match_id)
    found = listed.values_list("ended", "stage__match", "stage__length").first()
    if found is None:
        raise Unknown(_("There is no such match."))
    (ended, on_stage, length), chain = found, match_chain(match_id)
    entries, seeds = read(chain)
    is_short = len(entries) < (max(length, 1) if on_stage == match_id else 1)
    has_ending = ended not in ("", models.Match.SET_ASIDE)
    if is_short or (has_ending and not any(entry.kind == "ended" for entry in entries)):
        raise Damaged(chain, len(entries) + 1)
    return entries, seeds


def latest(chain: str, count: int | None = None) -> list[Entry]:
    """The last `count` entries or all, newest first. Damaged ones are left out."""
    return _undamaged(_chain(chain).reverse()[:count])


def head_of(chain: str) -> Head:
    """Reads no entry's text, so a chain with a damaged entry can still be appended to."""
    return Head(*_chain(chain).values_list("seq", "hash").last() or ())


def export(chain: str) -> dict[str, Any]:
    """The whole chain as it is stored, for `verify` to judge. For a match, use `export_match`."""
    rows = _rows(_chain(chain))
    return as_export([row.entry() for row in rows], {row.seq: row.seed for row in rows if row.seed})


def as_export(entries: Sequence[Entry], seeds: Seeds) -> dict[str, Any]:
    return {
        "format": chains.FORMAT,
        "receipt": entries[-1].hash if entries else chains.GENESIS,
        "entries": [vars(entry) for entry in entries],
        "seeds": {str(seq): seed for seq, seed in seeds.items()},
    }


def export_match(match_id: str) -> dict[str, Any]:
    """Only once ended, as the exported entries tell it: a void can reopen a match."""
    whole = export(match_chain(match_id))
    endings = [entry["kind"] for entry in whole["entries"] if entry["kind"] in ("ended", "void")]
    if endings[-1:] != ["ended"]:
        match_at(match_id)  # raises if the match is unknown or damaged
        raise Illegal(_("The audit export opens once the match has ended."))
    return whole


def load(match_id: str, head: Head) -> Record:
    """The match as it stood at `head`, replaying only what this process has not yet seen."""
    if damage := _cache.damaged.get(head.hash):
        raise damage.again()
    if known := _cache.get(head.hash):
        return known
    try:
        record = _replay(match_id, head, _cache.latest(match_id, before=head.length))
    except Damaged as found:
        raise _remember_damage(head.hash, found) from None
    remember(record)
    return record


def match_at(match_id: str, seq: int | None = None) -> Match:
    """Any match, just after the command that entry `seq` is part of, or as it stands."""
    return play_again(match_id, *read_match(match_id), seq)


def play_again(
    match_id: str, entries: Sequence[Entry], seeds: Seeds, seq: int | None = None
) -> Match:
    with refusing_a_broken_record(match_id):
        for match, made in replay.steps(entries, seeds):
            found = match
            if seq is not None and made[-1].seq >= seq:
                break
    return found


def damage_to(match_id: str) -> Damaged | None:
    """What is wrong with the match as it is stored now, whatever this process remembers of it."""
    try:
        match_at(match_id)
    except Damaged as damage:
        return damage
    return None


@contextmanager
def refusing_a_broken_record(match_id: str) -> Iterator[None]:
    try:
        yield
    except replay.Diverged as diverged:
        seq = diverged.seq
        why = _("Entry %(seq)s of this match's record does not follow the rules.", seq=seq)
        raise Damaged(match_chain(match_id), seq, why) from None


def remember(record: Record) -> None:
    _cache.put(record)


def _replay(match_id: str, head: Head, base: Record | None) -> Record:
    chain, start = match_chain(match_id), base.head if base else Head()
    # One past the head, because a stray row there would block the next append.
    entries, seeds = read(chain, start.length, head.length + 1)
    entries = entries[: head.length - start.length]
    if base and entries and entries[0].prev != start.hash:
        # The database was restored from a backup, and the match has taken another course.
        return _replay(match_id, head, None)
    if not entries or entries[-1].hash != head.hash:
        raise Damaged(chain, min(start.length + len(entries) + 1, head.length))
    with refusing_a_broken_record(match_id):
        match = list(replay.steps(entries, seeds, base.match if base else None))[-1][0]
    return base.after(match, entries) if base else _record(match, entries)


def _remember_damage(head: str, damage: Damaged) -> Damaged:
    """Otherwise every frame and every sweep would replay the match and log the damage again."""
    if head not in _cache.damaged:
        logger.warning("The record of %s is damaged at entry %s.", damage.chain, damage.seq)
    _cache.damaged[head] = damage.again()
    return damage


@dataclass(frozen=True)
class _Row:
    chain: str
    seq: int
    text: str
    hash: str
    seed: str

    @property
    def is_as_hashed(self) -> bool:
        return chains.digest(self.text) == self.hash

    def entry(self) -> Entry:
        with suppress(*replay.BAD_DATA_ERRORS, RecursionError):
            entry = Entry(**json.loads(self.text), hash=self.hash)
            if entry.seq == self.seq and isinstance(entry.data, dict) and entry.at_ms >= 0:
                return entry
        raise Damaged(self.chain, self.seq)


def _chain(chain: str) -> QuerySet[models.Entry]:
    return models.Entry.objects.filter(chain=chain).order_by("seq")


def _rows(rows: QuerySet[models.Entry]) -> list[_Row]:
    if connection.vendor != "sqlite":
        return [_Row(*row) for row in rows.values_list("chain", "seq", "text", "hash", "seed")]
    # SQLite keeps any bytes as text, and its driver fails the whole query if they are not UTF-8.
    found = rows.values_list("chain", "seq", Cast("text", BinaryField()), "hash", "seed")
    return [
        _Row(chain, seq, text.decode(errors="replace"), hash_, seed)
        for chain, seq, text, hash_, seed in found
    ]


def _undamaged(rows: QuerySet[models.Entry]) -> list[Entry]:
    entries = []
    for row in _rows(rows):
        with suppress(Damaged):
            if row.is_as_hashed:
                entries.append(row.entry())
    return entries


def _record(match: Match, entries: Sequence[Entry]) -> Record:
    last = entries[-1]
    return Record(match, Head(last.seq, last.hash), tuple(entries[-RECENT_ENTRIES:]))


class _Cache:
    """Records by their last hash. A hash identifies one history, so no record goes stale."""

    def __init__(self) -> None:
        self._records: OrderedDict[str, Record] = OrderedDict()
        self._lock = threading.Lock()
        self.damaged: dict[str, Damaged] = {}
        """By the hash after which the chain is damaged."""

    def get(self, head: str) -> Record | None:
        with self._lock:
            if record := self._records.get(head):
                self._records.move_to_end(head)
            return record

    def latest(self, match_id: str, before: int) -> Record | None:
        with self._lock:
            records = list(self._records.values())
        earlier = (r for r in records if r.match.id == match_id and r.head.length < before)
        return max(earlier, key=lambda record: record.head.length, default=None)

    def put(self, record: Record) -> None:
        with self._lock:
            self._records[record.head.hash] = record
            while len(self._records) > _CACHED_RECORDS:
                self._records.popitem(last=False)


_cache = _Cache()
