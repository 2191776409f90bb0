"""Importing names. It goes by htmx, so a refusal leaves the text or the file in its form."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from games.refusals import Malformed
from games.words import _
from showrunner.lib import names
from showrunner.lib.i18n import say
from showrunner.roster import duplicates, reading, sheet, storing
from showrunner.web.roster import forms

PASTED_BYTES = 2 * 1024 * 1024
"""Under Django's own limit on a form's fields."""


def sources() -> dict[str, Any]:
    """The context of `roster/sources.html`."""
    return {
        "encodings": forms.ENCODINGS,
        "most_bytes": {"file": sheet.MOST_BYTES, "text": PASTED_BYTES},
        "too_large": say(sheet.TOO_LARGE),
    }


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    try:
        read = _read(request)
    except Malformed as refusal:
        return render(request, "roster/refused.html", {"message": say(refusal.message)})
    roster = storing.roster()
    notes = [*read.notes, *duplicates.notes_on(read.lines, (each.name for each in roster))]
    context = {
        "rows": _marked(read.lines, [*roster, *read.lines]),
        "notes": [(say(note.words), note.is_warning) for note in notes],
        "lines": forms.packed(read.lines),
        "seen": storing.fingerprint(roster),
        "present": len(roster),
    }
    return render(request, "roster/preview.html", context)


@require_POST
def confirm(request: HttpRequest) -> HttpResponse:
    lines = forms.unpacked(request.POST.get("lines", ""))
    if not lines:
        raise Malformed(_("That request could not be read."))
    storing.store(lines, "replace" in request.POST, request.POST.get("seen", ""))
    said = ngettext("Imported %(n)s contestant.", "Imported %(n)s contestants.", len(lines))
    messages.success(request, said % {"n": len(lines)})
    return HttpResponseClientRedirect(reverse("roster"))


def _read(request: HttpRequest) -> reading.Reading:
    if "text" in request.POST:
        return reading.read_text(request.POST.get("text", ""))
    if (file := request.FILES.get("file")) is None:
        raise Malformed(_("Choose a file first."))
    encoding = request.POST.get("encoding", "")
    if encoding not in forms.ENCODINGS:
        raise Malformed(_("That request could not be read."))
    return reading.read_file(
        file.read(sheet.MOST_BYTES + 1), encoding, request.POST.get("sheet", "")
    )


def _marked(shown: list[Any], among: list[Any]) -> list[tuple[Any, bool, bool]]:
    """Each contestant, with whether their name and whether their seed is a duplicate."""
    shared = names.repeated(each.name for each in among)
    seeds = Counter(each.seed for each in among if each.seed)
    return [(each, names.key(each.name) in shared, seeds[each.seed] > 1) for each in shown]
