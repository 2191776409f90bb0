"""One tie's page, where the host calls it out of turn or rules on it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.refusals import Illegal, Malformed
from games.words import _
from showrunner.engine.fields import read_number
from showrunner.models import Contestant
from showrunner.tournaments import calling, loading, rulings
from showrunner.tournaments.editing import editing
from showrunner.web import access, bodies
from showrunner.web.forms import posted, showing_refusals
from showrunner.web.tournaments import forms


@require_http_methods(["GET", "HEAD", "POST"])
def tie(request: HttpRequest, tournament_id: str, key: str) -> HttpResponse:
    tournament = loading.find(tournament_id)
    book = loading.read(tournament)
    if not book.is_drawn:
        raise Illegal(_("Make the draw first."))
    found = book.bracket.tie(key)
    has_room = found.state == "bye" and not found.feeders
    form = (forms.LatecomerForm if has_room else forms.ReasonForm)(posted(request))
    form.fields["reason"].required = found.is_decided and not has_room
    postings = tournament.postings.filter(stage__closed=False).select_related("stage")

    if form.is_valid():
        caller, stamp = access.host(request), request.POST.get("stamp")
        verb, _colon, whom = request.POST.get("do", "").partition(":")
        reason = form.cleaned_data["reason"]
        with showing_refusals(request):
            if verb == "call" and any(each.stage_id == whom for each in postings):
                calling.next_match(whom, caller, key, stamp=stamp)
                return redirect("console", whom)
            number = read_number(bodies.number(whom), "entrant") if whom else None
            with editing(tournament_id, caller) as edit:
                current = edit.tie(key, stamp)
                match verb:
                    case "walkover":
                        rulings.walkover(edit, current, number, reason)
                    case "correct" if number is not None:
                        rulings.correct(edit, current, number, reason)
                    case "void":
                        rulings.void(edit, current, reason)
                    case "admit":
                        rulings.admit(edit, current, form.cleaned_data.get("name", ""), reason)
                    case _:
                        raise Malformed(_("There is no such action."))
            return redirect("tournament", tournament_id)

    context = {
        "tournament": tournament,
        "tie": found,
        "game": book.game(found.round),
        "form": form,
        "has_room": has_room,
        "postings": postings,
        "calls": [call for call in book.calls if call["tie"] == key],
        "unentered": Contestant.objects.roster().exclude(id__in=book.contestant_ids),
    }
    return render(request, "tournaments/tie.html", context)
