"""The host's first page."""

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext, gettext_lazy
from django.views.decorators.http import require_http_methods

from showrunner import live
from showrunner.models import Stage
from showrunner.web import access, way_back
from showrunner.web.forms import NameField, posted


class StageForm(forms.Form):
    name = NameField(label=gettext_lazy("Name of the stage"))
    language = forms.ChoiceField(
        label=gettext_lazy("Language"), choices=settings.LANGUAGES, required=False
    )


def home(request: HttpRequest) -> HttpResponse:
    """The bare address is also what a contestant who has lost the page will type."""
    if not request.user.is_authenticated and (seats := way_back.seats(request)):
        return way_back.lead_to(seats[0]) if len(seats) == 1 else redirect("join")
    return _stages(request)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def _stages(request: HttpRequest) -> HttpResponse:
    sent = posted(request)
    stages = Stage.objects.filter(closed=False, for_guest=False).select_related("match")
    suggested = "" if stages.exists() else gettext("Main stage")
    form = StageForm(sent, initial={"name": suggested, "language": get_language()})
    if form.is_valid():
        language = form.cleaned_data["language"] or get_language()
        made = live.create_stage(form.cleaned_data["name"], access.host(request), language=language)
        return redirect("console", made.id)

    context = {"form": form, "stages": stages.order_by("-created_at")}
    return render(request, "host/home.html", context, status=400 if form.errors else 200)
