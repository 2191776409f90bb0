from django.urls import path

from showrunner.web.practice import views

urlpatterns = [
    path("practice/play", views.play, name="practice-play"),
    path("practice/watch", views.watch, name="practice-watch"),
    path("practice/guests/", views.for_guests, name="practice-for-guests"),
    path("try/<str:key>/", views.guest, name="practice-guest"),
    # Under the seat's own path, since that is where its cookie is sent.
    path("play/<str:stage_id>/red/again", views.again, name="practice-again"),
    path("play/<str:stage_id>/red/another", views.another, name="practice-another"),
]
