"""Checking an export: its chain, each shuffle against its seed, and each outcome by the rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from games.options import is_whole
from games.refusals import Refusal
from showrunner.engine import export, fields, replay
from showrunner.engine.chain import Entry, canonical
from showrunner.engine.export import Broken, Export
from showrunner.engine.setup import Setup, read_setup
from showrunner.engine.timeline import Beat

DrawCheck = Callable[[Sequence[Entry], Mapping[int, str]], tuple[str, int] | None]
"""Checks a tournament's draws against its seeds, and gives a fault's reason and entry."""


@dataclass(frozen=True)
class Proof:
    """An export that passed verification."""

    entries: Sequence[Entry]
    beats: Sequence[Beat]
    """Empty, if the chain is a stage's or a tournament's."""
    receipt_at: int | None
    """The entry whose hash is the receipt that was asked about."""


def verify(content: bytes, receipt: str | None = None, draws: DrawCheck | None = None) -> Proof:
    """Raises `Broken`, with the first entry that fails."""
    found = export.read(content)
    entries = found.entries
    is_match = any(entry.kind == "created" or "turn" in entry.data for entry in entries)
    faults = [found.fault, _misplaced_seed(found)]
    beats: list[Beat] = []
    if is_match:
        try:
            beats.extend(_play_again(found))
        except Broken as fault:
            faults.append(fault)
    elif draws and (wrong := draws(entries, found.seeds)):
        faults.append(Broken(*wrong))
    if any(faults):
        raise min(filter(None, faults), key=lambda fault: fault.seq or len(entries) + 2)

    receipts = [beat.entries[-1] for beat in beats if beat.match.outcome] if beats else entries
    return Proof(entries, beats, None if receipt is None else _place(receipt, receipts, entries))


def _misplaced_seed(found: Export) -> Broken | None:
    used: set[str] = set()
    for entry in found.entries:
        seed = found.seeds.get(entry.seq)
        if seed is None and entry.kind == "shuffle":
            return Broken("it is a shuffle, and its seed is missing", entry.seq)
        if seed and entry.kind != "shuffle":
            return Broken("it has a seed, and is no shuffle", entry.seq)
        if seed in used:
            return Broken("its seed is that of an earlier shuffle", entry.seq)
        used |= {seed} if seed else set()
    return None


def _play_again(found: Export) -> Iterator[Beat]:
    seq, match = 1, None
    try:
        _check_the_setup(found.entries[0])
        for match, entries in replay.steps(found.entries, found.seeds):
            beat = Beat(match, entries)
            _check_the_command(beat)
            yield beat
            seq += len(entries)
    except replay.Diverged as diverged:
        raise Broken(diverged.why, diverged.seq) from None
    except Refusal as refusal:
        raise Broken(f"the rules refuse it: {refusal.message}", seq) from None
    except replay.BAD_DATA_ERRORS:
        raise Broken("its data is not that of such an entry", seq) from None
    if not (match and match.outcome):
        raise Broken("it is missing: the export stops before the match has ended", seq)


def _check_the_setup(entry: Entry) -> None:
    """A replay trusts entry 1, so check that `read_setup` accepts it and gives the same data."""
    if entry.kind != "created":
        raise Broken("a match begins with a 'created' entry", entry.seq)
    data, claimed = entry.data, Setup.from_pinned(entry.data)
    fields.read_name(data["match"], "match")
    if claimed.billing is not None:
        fields.read_text(claimed.billing["title"], "title", fields.LONGEST_REASON)
    asked = {
        "game": data["game"],
        **data["seats"],
        "options": claimed.shown_options,
        "rehearsal": claimed.rehearsal,
        "practice": claimed.purpose == "practice",
    }
    for name, value in read_setup(asked, claimed.billing).pinned().items():
        if canonical(value) != canonical(data[name]):
            raise Broken(f"no match is set up with its {name!r}", entry.seq)


def _check_the_command(beat: Beat) -> None:
    """Repeats the checks that the server makes outside the engine, which a replay skips."""
    data = beat.first.data
    for name in sorted({"by", "device"} & data.keys()):
        fields.read_text(data[name], name, fields.LONGEST_REASON)
    if "as_of" in data and not (is_whole(data["as_of"]) and 0 < data["as_of"] <= beat.first.at_ms):
        raise Broken("its 'as_of' is not a time before it was stored", beat.seq)
    if beat.first.kind == "add_time" and data["ms"] <= 0:
        raise Broken("it takes time off the clock", beat.seq)
    for entry in beat.entries:
        if entry.at != beat.first.at:
            raise Broken("its time is not that of the action that caused it", entry.seq)


def _place(receipt: str, receipts: Sequence[Entry], entries: Sequence[Entry]) -> int:
    for entry in receipts:
        if entry.hash == receipt:
            return entry.seq
    if any(entry.hash == receipt for entry in entries):
        raise Broken("that hash is in the chain, but the match did not end there")
    raise Broken("the export agrees with itself, but it is not the record that has that receipt")
