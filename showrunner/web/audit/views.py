"""The trail of a match, and of a stage between its matches."""

from itertools import groupby
from operator import attrgetter

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from showrunner import journal
from showrunner.engine.chain import is_note
from showrunner.lib.i18n import say
from showrunner.web import access
from showrunner.web.audit import lines, loading

NOTES_A_PAGE = 200


@require_safe
def of_match(request: HttpRequest, match_id: str) -> HttpResponse:
    audited = loading.find(match_id)
    match, every_line = audited.timeline.match, list(lines.of_match(audited.timeline))
    turn, seat, kind = (request.GET.get(name, "") for name in ("turn", "seat", "kind"))
    found = [
        line
        for line in every_line
        if turn in ("", str(line.turn)) and seat in ("", *line.seats) and kind in ("", line.kind)
    ]
    turns = {n: lines.turn_name(match, n) for n in sorted({line.turn for line in every_line})}
    context = {
        "turns": {str(number): name for number, name in turns.items()},
        "kinds": {name: say(words) for name, words in lines.KINDS.items()},
        "groups": [(turns[n], list(group)) for n, group in groupby(found, attrgetter("turn"))],
        "shown": len(found),
        "total": len(every_line),
    }
    return render(request, "audit/match.html", audited.context() | context)


@require_safe
def of_stage(request: HttpRequest, stage_id: str) -> HttpResponse:
    stage = access.stage_page(stage_id).stage
    chain = journal.stage_chain(stage_id)
    written = range(1, journal.head_of(chain).length + 1)
    entries = list(filter(is_note, journal.latest(chain)))
    page = Paginator(entries, NOTES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "stage": stage,
        "page": page,
        "lines": [lines.of_note(entry) for entry in page],
        "damaged": sorted(set(written) - {entry.seq for entry in entries}),
        "matches": stage.matches.order_by("-created_at"),
    }
    return render(request, "audit/stage.html", context)
