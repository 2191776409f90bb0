"""Entries as the lines of a page or a sheet. A line has no secret until the match has ended."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from games.contract import AnyGame
from games.seats import SEATS
from games.words import _
from showrunner.engine import commands, corrections, trail
from showrunner.engine.chain import Entry
from showrunner.engine.match import Match
from showrunner.engine.step import DEALER
from showrunner.engine.timeline import Beat, Timeline, Undone
from showrunner.lib import i18n
from showrunner.lib.i18n import say
from showrunner.stages import notes
from showrunner.web import captions

KINDS = {
    "move": _("Moves"),
    "reveal": _("Cards shown"),
    "deal": _("Shuffles and deals"),
    "result": _("Results"),
    "timeout": _("Time-outs"),
    "correction": _("Corrections"),
    "connection": _("Connections"),
    "cue": _("Cues and settings"),
}

ACTORS = {
    "host": _("Host"),
    "red": _("Red"),
    "blue": _("Blue"),
    "table": _("Face-off"),
    "clock": _("Clock"),
    DEALER: _("Dealer"),
    "system": _("Server"),
}


@dataclass(frozen=True)
class Line:
    seq: int
    at: datetime
    text: str
    kind: str
    """One of `KINDS`."""
    actor: str
    by: str
    device: str
    seconds_left: str
    """On the clock, when the server took the action."""
    turn: int
    seats: frozenset[str]
    undone: Undone | None

    @property
    def time(self) -> str:
        return self.at.time().isoformat("milliseconds")

    @property
    def actor_name(self) -> str:
        return say(ACTORS[self.actor])


def of_match(timeline: Timeline) -> Iterator[Line]:
    for beat in timeline.beats:
        yield from of_beat(timeline, beat, secrets=timeline.is_whole)


def of_beat(timeline: Timeline, beat: Beat, *, secrets: bool) -> Iterator[Line]:
    game, names = beat.match.game, i18n.in_sentences(beat.match.names)
    title = captions.billed_as(beat.match.setup.billing)
    for entry in beat.entries:
        if entry.kind == "note":
            yield of_note(entry)
        else:
            text = say(trail.tell(entry, game, names, secrets=secrets, billed_as=title))
            yield _line(entry, text, _kind(entry, game), timeline.undone.get(entry.seq))


def of_note(entry: Entry) -> Line:
    return _line(entry, say(notes.tell(entry)), _kind_of_note(entry), None)


def turn_name(match: Match, turn: int) -> str:
    if turn == 0:
        return say(_("Before the start"))
    return say(match.game.commentary.turn_name(turn, match.setup.options))


def _line(entry: Entry, text: str, kind: str, undone: Undone | None) -> Line:
    data = entry.data
    is_timed = "left_ms" in data and entry.actor != "clock"
    return Line(
        seq=entry.seq,
        at=timezone.localtime(datetime.fromisoformat(entry.at)),
        text=text,
        kind=kind,
        actor=entry.actor,
        by=data.get("by") or "",
        device=data.get("device") or "",
        seconds_left=f"{data['left_ms'] / 1000:.3f}" if is_timed else "",
        turn=data.get("turn", 0),
        seats=_seats(entry),
        undone=undone,
    )


def _kind(entry: Entry, game: AnyGame) -> str:
    match entry.kind:
        case kind if kind == "hint" or commands.is_move(entry, game):
            return "move"
        case kind if kind in corrections.ACTIONS:
            return "correction"
        case "reveal":
            return "reveal"
        case kind if kind == "shuffle" or game.terms.facts.get(kind) == "deal":
            return "deal"
        case "timeout" if entry.data["seats"]:
            return "timeout"
    return "result" if entry.actor == DEALER and entry.kind != "pause" else "cue"


def _kind_of_note(entry: Entry) -> str:
    if entry.data["event"] == "late":
        return "timeout"
    return "connection" if entry.data["event"] in ("paired", "away", "back") else "cue"


def _seats(entry: Entry) -> frozenset[str]:
    """The seats that made the entry, that it is about, or that were privately shown its card."""
    data = entry.data
    named = [entry.actor, data.get("seat"), data.get("winner")]
    role = data["about"].get("role") if entry.kind == "note" else None
    if entry.kind == "reveal" and "house" not in data["to"]:
        named += data["to"]
    elif isinstance(data.get("seats"), list | dict):
        named += data["seats"]
    return frozenset(SEATS if role == "table" else (s for s in SEATS if s in (*named, role)))
