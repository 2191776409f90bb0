"""The printable report of a match."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.seats import SEATS
from games.words import Words
from showrunner.engine.setup import options_of
from showrunner.engine.timeline import Timeline
from showrunner.web.audit import lines, loading

Cells = dict[tuple[str, str], tuple[str, Words | None]]
"""`CardKind.cell` of each card shown, by its seat (empty if it has none) and its kind."""


@dataclass(frozen=True)
class Turn:
    """A turn that was settled and not voided."""

    name: str
    cards: Cells
    results: list[str]


@require_safe
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    audited = loading.find_ended(match_id)
    timeline, match = audited.timeline, audited.timeline.match
    turns = list(_turns(timeline))
    terms, options = match.game.terms, match.setup.shown_options
    shown = [key for turn in turns for key in turn.cards]
    kinds = dict.fromkeys([*terms.cards, *(what for seat, what in shown)])
    columns = [(seat, what) for seat in ("", *SEATS) for what in kinds if (seat, what) in shown]
    entries = [entry for beat in timeline.beats for entry in beat.entries]
    context = {
        "options": [(each.label, options[each.name]) for each in options_of(match.game)],
        "columns": [(seat, terms.card(what).heading) for seat, what in columns],
        "turns": [(turn, [turn.cards.get(key, ("–", None)) for key in columns]) for turn in turns],
        "incidents": [
            (lines.turn_name(match, line.turn), line)
            for line in lines.of_match(timeline)
            if line.kind in ("correction", "timeout", "connection")
            or (line.kind == "move" and line.actor == "host")  # a stand-in
        ],
        "shuffles": {e.seq: e.data["commitment"] for e in entries if e.kind == "shuffle"},
        "length": len(entries),
    }
    return render(request, "audit/report.html", audited.context() | context)


def _turns(timeline: Timeline) -> Iterator[Turn]:
    terms = timeline.match.game.terms
    cards: Cells = {}
    for beat in timeline.beats:
        match = beat.match
        standing = [entry for entry in beat.entries if entry.seq not in timeline.undone]
        for data in (entry.data for entry in standing if entry.kind == "reveal"):
            cards[data.get("seat") or "", data["what"]] = terms.card(data["what"]).cell(data)
        if any(terms.facts.get(entry.kind) == "result" for entry in standing):
            told = lines.of_beat(timeline, beat, secrets=True)
            yield Turn(
                lines.turn_name(match, match.prompt.turn),
                cards,
                [line.text for line in told if line.kind == "result"],
            )
            cards = {}
