"""Merging two contestants: choosing the other, and then which one's names to keep."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from games.refusals import Malformed
from games.words import _
from showrunner.lib.i18n import isolated
from showrunner.models import Contestant, Match
from showrunner.roster import merging
from showrunner.stages import contestants
from showrunner.web import access
from showrunner.web.forms import showing_refusals
from showrunner.web.roster.people import People


@require_safe
def choose(request: HttpRequest, contestant_id: int) -> HttpResponse:
    contestant = contestants.find(contestant_id)
    people = People(Contestant.objects.exclude(id=contestant_id))
    if (other := request.GET.get("other")) in people.ids:
        return redirect("roster-merge-pair", contestant_id, other)
    context = {"contestant": contestant, "groups": people.groups(people.like(contestant.name))}
    return render(request, "roster/merge_with.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def pair(request: HttpRequest, contestant_id: int, other_id: int) -> HttpResponse:
    both = [contestants.find(contestant_id), contestants.find(other_id)]
    if request.method == "POST":
        with showing_refusals(request):
            if request.POST.get("keep") not in (str(contestant_id), str(other_id)):
                raise Malformed(_("Choose whose name to keep."))
            kept, other = both if request.POST["keep"] == str(contestant_id) else both[::-1]
            kept = merging.merge(kept.id, other.id, access.host(request))
            told = gettext("Merged. All their results are now under %(name)s.")
            messages.success(request, told % {"name": isolated(kept.name)})
            return redirect("roster-edit", kept.id)
    results = Match.objects.filter(purpose="match")
    context = {
        "both": [(each, results.played_by(each).count()) for each in both],
        "kept": max(both, key=lambda each: each.on_roster),
        "obstacle": merging.obstacle(*both),
    }
    return render(request, "roster/merge.html", context)
