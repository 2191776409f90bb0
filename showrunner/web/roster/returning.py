"""The page on which the host says who tonight's guests are."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_http_methods

from games.refusals import Malformed
from games.words import _
from showrunner.audience.models import Guest
from showrunner.roster import likeness, returning
from showrunner.web import access
from showrunner.web.forms import posted, showing_refusals
from showrunner.web.roster.people import Group, People

AT_ONCE = 64
"""Each row lists everyone known."""
NEW = "new"


@dataclass(frozen=True)
class Row:
    guest: Guest
    groups: list[Group]
    choice: str
    is_ticked: bool
    is_doubtful: bool


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, stage_id: str) -> HttpResponse:
    stage, data = access.stage_page(stage_id).stage, posted(request)
    if data is not None:
        with showing_refusals(request):
            n = returning.match(stage_id, _choices(data), access.host(request))
            told = ngettext("%(n)s guest is matched.", "%(n)s guests are matched.", n)
            messages.success(request, told % {"n": n} if n else gettext("Nobody was matched."))
            return redirect("returning", stage_id)
    # Those who have played come first, since their results wait on it.
    guests = sorted(returning.unmatched(stage_id), key=lambda each: each.contestant is None)
    people = People(returning.candidates(stage_id))
    context = {
        "stage": stage,
        "rows": [_row(each, people, data) for each in guests[:AT_ONCE]],
        "more": len(guests[AT_ONCE:]),
        "matched": stage.guests.filter(contestant__on_roster=True)
        .select_related("contestant")
        .order_by("number"),
    }
    return render(request, "roster/returning.html", context)


def _choices(data: QueryDict) -> dict[str, int | None]:
    chosen = {id_: data.get(f"is-{id_}", "") for id_ in data.getlist("guests")}
    for id_, value in chosen.items():
        if not (id_.isalnum() and (value == NEW or (value.isdecimal() and len(value) < 19))):
            raise Malformed(_("Choose who each ticked guest is."))
    return {id_: None if value == NEW else int(value) for id_, value in chosen.items()}


def _row(guest: Guest, people: People, data: QueryDict | None) -> Row:
    """A guess that could be wrong starts unticked. A refused form keeps what the host chose."""
    found = people.like(guest.name)
    is_doubtful = bool(found) and not likeness.is_clear(found)
    choice, is_ticked = str(found[0].contestant.id) if found else NEW, not is_doubtful
    if data is not None and (sent := data.get(f"is-{guest.id}")):
        choice, is_ticked = sent, guest.id in data.getlist("guests")
        is_ticked &= sent == NEW or sent in people.ids
    return Row(guest, people.groups(found), choice, is_ticked, is_doubtful)
