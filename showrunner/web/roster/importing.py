"""Importing names. It goes by htmx, so a refusal leaves the text or the file in its form."""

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
from showrunner.lib.i18n import say
from showrunner.roster import duplicates, reading, sheet, storing
from showrunner.web import access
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
    """Each choice sends the text or the file again, so the server keeps nothing in between."""
    form = forms.ChoicesForm(request.POST)
    if not form.is_valid():
        raise Malformed(_("That request could not be read."))
    try:
        loaded = _load(request)
        read = reading.read(loaded, form.choices())
        if not read.entries and not loaded.titles[1:]:
            raise Malformed(read.refusal or reading.NO_NAMES)
    except Malformed as refusal:
        return render(request, "roster/refused.html", {"message": say(refusal.message)})
    roster = storing.roster()
    staying = [] if "replace" in request.POST else roster
    duplicates.remark_on(read.entries, [(each.name, each.on_air) for each in staying])
    if returning := storing.note_on_returning(read.lines):
        read.notes.append(returning)
    context = {
        "sheet": loaded,
        "reading": read,
        "columns": _columns(read),
        "orders": forms.ORDERS,
        "doubted": sheet.listed(e.row.number for e in read.entries if e.is_ticked and e.remarks),
        "sent": request.POST,
        "lines": forms.packed(read.lines),
        # From the first preview, so that a later choice does not hide a change to the roster.
        "seen": request.POST.get("seen") or storing.fingerprint(roster),
        "present": len(roster),
        "quote": sheet.quote,
    }
    return render(request, "roster/preview.html", context)


@require_POST
def confirm(request: HttpRequest) -> HttpResponse:
    lines = forms.unpacked(request.POST.get("lines", ""))
    if not lines:
        raise Malformed(_("That request could not be read."))
    seen = request.POST.get("seen", "")
    storing.store(lines, "replace" in request.POST, seen, access.host(request))
    said = ngettext("Imported %(n)s contestant.", "Imported %(n)s contestants.", len(lines))
    messages.success(request, said % {"n": len(lines)})
    return HttpResponseClientRedirect(reverse("roster"))


def _load(request: HttpRequest) -> sheet.Sheet:
    if "text" in request.POST:
        return reading.load(request.POST.get("text", "").encode(errors="replace"), "utf-8")
    if (file := request.FILES.get("file")) is None:
        raise Malformed(_("Choose a file first."))
    encoding = request.POST.get("encoding", "")
    if encoding not in forms.ENCODINGS:
        raise Malformed(_("That request could not be read."))
    return reading.load(file.read(sheet.MOST_BYTES + 1), encoding, request.POST.get("sheet", ""))


def _columns(read: reading.Reading) -> dict[int, tuple[str, str]]:
    """The letter of each column that holds anything, and its heading or else its first cell."""
    rows = [each.row for each in read.entries]
    top = (
        [read.header, *(r for r in rows if r.number > read.header.number)] if read.header else rows
    )
    return {
        at: (sheet.letter(at), sheet.quote(next((row[at] for row in top if row[at]), "")))
        for at in sorted({at for row in rows for at in row.filled})
    }
