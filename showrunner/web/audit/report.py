"""A match on a sheet or two of paper."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.words import Words, _
from showrunner.engine import trail
from showrunner.engine.setup import Setup, options_of
from showrunner.engine.timeline import Timeline
from showrunner.web.audit import cases, lines

CARDS = {"prize": _("Prize"), "blind": _("Blind"), "played": _("Picked")}


@dataclass(frozen=True)
class Card:
    face: str
    is_golden: bool


@dataclass(frozen=True)
class Turn:
    """One that was settled, and stands."""

    name: str
    cards: dict[tuple[str, str], Card]
    """By seat, which is empty for a prize, and by what card it is."""
    results: list[str]


@login_required
@require_safe
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    case = cases.find_ended(match_id)
    timeline, match = case.timeline, case.timeline.match
    turns = list(_turns(timeline))
    columns = sorted({key for turn in turns for key in turn.cards}, key=_place)
    entries = [entry for beat in timeline.beats for entry in beat.entries]
    context = {
        "options": list(_options(match.setup)),
        "columns": [(seat, CARDS[what]) for seat, what in columns],
        "turns": [(turn, [turn.cards.get(key) for key in columns]) for turn in turns],
        "incidents": [
            (lines.turn_name(match, line.turn), line)
            for line in lines.of_match(timeline)
            if line.kind in ("correction", "timeout", "connection") or _is_stand_in(line)
        ],
        "shuffles": {e.seq: e.data["commitment"] for e in entries if e.kind == "shuffle"},
        "length": len(entries),
    }
    return render(request, "audit/report.html", case.context() | context)


def _turns(timeline: Timeline) -> Iterator[Turn]:
    cards: dict[tuple[str, str], Card] = {}
    for beat in timeline.beats:
        match = beat.match
        standing = [entry for entry in beat.entries if entry.seq not in timeline.undone]
        for data in (entry.data for entry in standing if entry.kind == "reveal"):
            card = Card(trail.face(data), data.get("golden", False))
            cards[data.get("seat", ""), data["what"]] = card
        if any(entry.kind == "result" for entry in standing):
            told = lines.of_beat(timeline, beat, secrets=True)
            yield Turn(
                lines.turn_name(match, match.prompt.turn),
                cards,
                [line.text for line in told if line.kind == "result"],
            )
            cards = {}


def _place(column: tuple[str, str]) -> tuple[int, int]:
    seat, what = column
    return ("", "red", "blue").index(seat), list(CARDS).index(what)


def _options(setup: Setup) -> Iterator[tuple[Words, object]]:
    shown = setup.shown_options
    return ((option.label, shown[option.name]) for option in options_of(setup.game))


def _is_stand_in(line: lines.Line) -> bool:
    return line.kind == "move" and line.actor == "host"
