"""The studio overlay. Its link is its key."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from showrunner import live
from showrunner.web import access
from showrunner.web.push import frames


@gzip_page
@require_safe
def overlay(request: HttpRequest, key: str) -> HttpResponse:
    watcher = access.overlay(key)
    screen = live.screen_for(access.stage_page(watcher.stage_id), access.role_of(watcher.role))
    chroma = re.fullmatch(r"[0-9a-fA-F]{6}", request.GET.get("chroma", ""))
    look = {
        "layout": "lower" if chroma or request.GET.get("layout") == "lower" else "full",
        "chroma": chroma and f"#{chroma[0]}",
    }
    return render(request, "overlay/page.html", frames.page_context(screen) | look)


urlpatterns = [path("watch/<str:key>/", overlay, name="overlay")]
