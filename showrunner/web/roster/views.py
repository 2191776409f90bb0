"""The roster's page."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.refusals import Unknown
from games.words import _
from showrunner.lib import db, names
from showrunner.lib.i18n import isolated
from showrunner.roster.models import Contestant
from showrunner.web.forms import posted
from showrunner.web.roster import forms, importing


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    roster = list(Contestant.objects.all())
    context = {"rows": _marked(roster, roster), **importing.sources()}
    return render(request, "roster/page.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, contestant_id: int) -> HttpResponse:
    found = Contestant.objects.filter(id=contestant_id)
    if (contestant := found.first()) is None:
        raise Unknown(_("That contestant is no longer on the roster."))
    form = forms.ContestantForm(posted(request), initial=contestant.as_entrant())
    if not form.is_valid():
        return render(request, "roster/edit.html", {"form": form, "contestant": contestant})
    with db.writing():
        found.update(**form.cleaned_data)
    name = isolated(form.cleaned_data["name"])
    messages.success(request, gettext("Saved %(name)s.") % {"name": name})
    return redirect("roster")


@require_POST
def remove(request: HttpRequest, contestant_id: int) -> HttpResponse:
    with db.writing():
        Contestant.objects.filter(id=contestant_id).delete()
    return _list(request)


@require_POST
def clear(request: HttpRequest) -> HttpResponse:
    with db.writing():
        Contestant.objects.all().delete()
    return _list(request)


def _list(request: HttpRequest) -> HttpResponse:
    roster = list(Contestant.objects.all())
    return render(request, "roster/list.html", {"rows": _marked(roster, roster)})


def _marked(shown: list[Any], among: list[Any]) -> list[tuple[Any, bool, bool]]:
    """Each contestant, with whether their name and whether their seed is a duplicate."""
    shared = names.repeated(each.name for each in among)
    seeds = Counter(each.seed for each in among if each.seed)
    return [(each, names.key(each.name) in shared, seeds[each.seed] > 1) for each in shown]
