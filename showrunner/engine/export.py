"""Reads an export that may have been tampered with, up to the first break in its chain."""

import re
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from games.options import is_whole
from showrunner.engine import chain, strict_json
from showrunner.engine.chain import Entry
from showrunner.engine.strict_json import Flaw, flaw_in, quoted

LARGEST_BYTES = 16 * 1024 * 1024

_FIELDS = {"format", "receipt", "entries", "seeds"}
_ENTRY_FIELDS = {field.name for field in fields(Entry)}
_TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]{3}Z")


class Broken(Exception):
    """The export is invalid. `seq` is the first entry that fails, if it is an entry's fault."""

    def __init__(self, why: str, seq: int | None = None) -> None:
        super().__init__(f"entry {seq}: {why}" if seq else why)
        self.seq = seq


@dataclass(frozen=True)
class Export:
    entries: list[Entry]
    """The entries before the `fault`."""
    seeds: dict[int, str]
    fault: Broken | None
    """Not raised yet, because replaying the moves may find an earlier fault."""


def read(content: bytes) -> Export:
    document = _document(content)
    unclaimed = dict(document["seeds"])
    entries: list[Entry] = []
    seeds: dict[int, str] = {}
    try:
        for seq, given in enumerate(document["entries"], start=1):
            entry = _entry(given, seq, entries[-1].hash if entries else chain.GENESIS)
            if str(seq) in unclaimed:
                seeds[seq] = _seed(unclaimed.pop(str(seq)), seq)
            entries.append(entry)
        _check_the_end(entries, document["receipt"])
        if unclaimed:
            raise Broken(f"there is a seed under {quoted(min(unclaimed))}, which names no entry")
    except Broken as fault:
        return Export(entries, seeds, fault)
    return Export(entries, seeds, None)


def is_hash(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{64}", value) is not None


def _document(content: bytes) -> dict[str, Any]:
    def refused(why: object) -> Broken:
        return Broken(f"this is not an audit export: {why}")

    if len(content) > LARGEST_BYTES:
        raise refused(f"it is over {LARGEST_BYTES // 2**20} MiB")
    try:
        document: dict[str, Any] = strict_json.parse(content)
    except strict_json.Unreadable as error:
        raise refused(error) from None
    version = document.get("format") if isinstance(document, dict) else None
    if isinstance(version, int) and version > chain.FORMAT:
        raise Broken(f"format {version} needs a later version of Showrunner")
    if why := _wrong_fields(document, _FIELDS):
        raise refused(why)
    if not is_whole(version) or version != chain.FORMAT:
        raise refused(flaw_in(version) or f"its format is not {chain.FORMAT}")
    if not isinstance(document["entries"], list) or not document["entries"]:
        raise refused("it has no list of entries")
    if not isinstance(document["seeds"], dict):
        raise refused("its seeds are not an object with each key once")
    return document


def _wrong_fields(value: Any, names: set[str]) -> str | None:
    """Why `value` is not an object with just these fields. An extra field is unhashed."""
    if not isinstance(value, dict):
        return value.why if isinstance(value, Flaw) else "it is not an object"
    if missing := names - value.keys():
        return f"it has no {min(missing)!r}"
    extra = value.keys() - names
    return f"it has an extra field, {quoted(min(extra))}" if extra else None


def _entry(given: Any, seq: int, prev: str) -> Entry:
    if why := _wrong_fields(given, _ENTRY_FIELDS) or flaw_in(given) or _mistyped(given):
        raise Broken(why, seq)
    entry = Entry(**given)
    if entry.seq != seq:
        raise Broken(f"it is missing or out of place: the one here is numbered {entry.seq}", seq)
    hashed = {name: value for name, value in given.items() if name != "hash"}
    if chain.digest(chain.canonical(hashed)) != entry.hash:
        raise Broken("it has been changed: its hash is not that of its contents", seq)
    if entry.prev != prev:
        raise Broken("it does not follow from the entry before it", seq)
    return entry


def _mistyped(given: dict[str, Any]) -> str | None:
    kinds = dict.fromkeys(_ENTRY_FIELDS, str) | {"seq": int, "data": dict}
    wrong = [name for name, kind in kinds.items() if type(given[name]) is not kind]
    if wrong:
        return f"its {min(wrong)!r} is of the wrong type"
    return None if _is_time(given["at"]) else "its 'at' is not a time in UTC, to the millisecond"


def _is_time(text: str) -> bool:
    try:
        return bool(_TIME.fullmatch(text) and datetime.fromisoformat(text))
    except ValueError:
        return False


def _seed(seed: Any, seq: int) -> str:
    if not is_hash(seed):
        raise Broken("its seed is not 64 hexadecimal digits", seq)
    return str(seed)


def _check_the_end(entries: list[Entry], receipt: Any) -> None:
    last = next((entry.seq for entry in entries if entry.hash == receipt), None)
    if last is None:
        why = "it is missing, unless the last one or the receipt was changed: the two differ"
        raise Broken(why, len(entries) + 1)
    if last < len(entries):
        raise Broken("it was added after the export's receipt", last + 1)
