"""The page that offers plans for the night, and sets up the one that the host picks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from showrunner.audience import scores
from showrunner.heats import planning, running
from showrunner.heats.swiss.book import FEWEST, MOST
from showrunner.web import access
from showrunner.web.forms import showing_refusals
from showrunner.web.heats.forms import HeatsForm, NightForm

USUAL_PEOPLE = 24
USUAL_MINUTES = 90


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, stage_id: str) -> HttpResponse:
    """The query has the people and the minutes. A POST names one of their plans."""
    stage = access.stage_page(stage_id).stage
    guests = len(scores.guests(stage))
    usual = {
        "people": min(guests, MOST) if guests >= FEWEST else USUAL_PEOPLE,
        "minutes": USUAL_MINUTES,
    }
    night = NightForm(usual | request.GET.dict())
    offers = planning.offers(**night.cleaned_data) if night.is_valid() else []
    plans = []
    for offer in offers:
        name = "-".join([offer.game.name, *offer.options])
        plans.append(
            HeatsForm(offer, name, request.POST if request.POST.get("plan") == name else None)
        )
    for form in plans:
        if form.is_valid():
            with showing_refusals(request):
                body = form.body() | {"minutes": night.cleaned_data["minutes"]}
                running.create(stage_id, access.host(request), body)
                return redirect("console", stage_id)
    context = {"stage": stage, "guests": guests, "most": MOST, "night": night, "plans": plans}
    return render(request, "heats/new.html", context, status=400 if request.POST else 200)
