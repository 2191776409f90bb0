from django.urls import include, path

from showrunner.web.tournaments import setup, ties, views

of_one = [
    path("", views.tournament, name="tournament"),
    path("entrants/", setup.entrants, name="tournament-entrants"),
    path("rounds/<int:field>/", setup.round_, name="tournament-round"),
    path("ties/<str:key>/", ties.tie, name="tournament-tie"),
    path("trail/", views.audit, name="tournament-trail"),
    path("export.json", views.export, name="tournament-export"),
    path("actions/<str:type_>", views.action, name="tournament-action"),
]

urlpatterns = [
    path("tournaments/", views.tournaments, name="tournaments"),
    path("tournaments/new/", setup.new, name="tournament-new"),
    path("tournaments/new/estimate", setup.estimate, name="tournament-estimate"),
    path("tournaments/<str:tournament_id>/", include(of_one)),
    path("stages/<str:stage_id>/tournament/actions/next", views.next_match, name="next-match"),
]
