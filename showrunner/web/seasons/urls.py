from django.urls import path

from showrunner.web.seasons import members, setup, views

urlpatterns = [
    path("seasons/", views.index, name="seasons"),
    path("seasons/new/", setup.settings, name="season-new"),
    path("seasons/<str:season_id>/", views.season, name="season"),
    path("seasons/<str:season_id>/settings/", setup.settings, name="season-settings"),
    path("seasons/<str:season_id>/delete", setup.delete, name="season-delete"),
    path("seasons/<str:season_id>/link", setup.renew_link, name="season-link"),
    path("seasons/<str:season_id>/finale/", setup.finale, name="season-finale"),
    path("seasons/<str:season_id>/slate", views.show_slate, name="season-slate"),
    path("seasons/<str:season_id>/standings.csv", views.download, name="season-csv"),
    path("seasons/<str:season_id>/<int:contestant_id>/", views.person, name="season-contestant"),
    path("members/<str:key>/", members.season, name="members"),
    path("members/<str:key>/<int:contestant_id>/", members.person, name="members-contestant"),
]
