"""A season's read-only pages. The key in their URL is the only credential."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from showrunner.seasons import running
from showrunner.seasons.view import SeasonView
from showrunner.web.seasons import context


@login_not_required
@require_safe
def season(request: HttpRequest, key: str) -> HttpResponse:
    view = SeasonView(running.with_key(key), on_air=True)
    return _page(key, "seasons/members/season.html", context.of_season(view))


@login_not_required
@require_safe
def person(request: HttpRequest, key: str, contestant_id: int) -> HttpResponse:
    view = SeasonView(running.with_key(key), on_air=True)
    shown = context.of_person(request, view, contestant_id)
    return _page(key, "seasons/members/contestant.html", shown)


def _page(key: str, template: str, shown: dict[str, Any]) -> HttpResponse:
    """Drawn without the request, so that a host who tries the link sees what a member does."""
    response = render(None, template, shown | {"home": reverse("members", args=[key])})
    response["X-Robots-Tag"] = "noindex"
    return response
