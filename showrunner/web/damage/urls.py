from django.urls import path

from showrunner.web.damage import views

urlpatterns = [
    path("damaged/matches/<str:match_id>/", views.match, name="set-aside-match"),
    path("damaged/tournaments/<str:tournament_id>/", views.tournament, name="set-aside-tournament"),
]
