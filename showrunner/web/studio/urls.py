from django.urls import path

from showrunner.web.studio import branding, obs, practice, vmix

urlpatterns = [
    path("stages/<str:stage_id>/branding/", branding.page, name="branding"),
    path("stages/<str:stage_id>/obs/<str:role>/<str:layout>", obs.download, name="obs-file"),
    path("watch/<str:key>/ready.svg", obs.ready, name="overlay-ready"),
    path("watch/<str:key>/vmix.json", vmix.feed, name="vmix"),
    path("practice/play", practice.play, name="practice-play"),
    path("practice/watch", practice.watch, name="practice-watch"),
    path("practice/guests/", practice.door, name="practice-door"),
    path("try/<str:key>/", practice.guest, name="practice-guest"),
    # Under the seat's own path, since that is where its cookie is sent.
    path("play/<str:stage_id>/red/again", practice.again, name="practice-again"),
    path("play/<str:stage_id>/red/another", practice.another, name="practice-another"),
]
