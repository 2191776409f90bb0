from django.urls import path

from showrunner.web.overlay import obs, views, vmix

urlpatterns = [
    path("watch/<str:key>/", views.overlay, name="overlay"),
    path("stages/<str:stage_id>/obs/<str:role>/<str:layout>", obs.download, name="obs-file"),
    path("watch/<str:key>/ready.svg", obs.ready, name="overlay-ready"),
    path("watch/<str:key>/vmix.json", vmix.feed, name="vmix"),
]
