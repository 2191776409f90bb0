from django.urls import path

from showrunner.web.roster import contestants, damage, evenings, history

urlpatterns = [
    path("roster/", contestants.page, name="roster"),
    path("roster/preview", contestants.preview, name="roster-preview"),
    path("roster/import", contestants.confirm, name="roster-import"),
    path("roster/clear", contestants.clear, name="roster-clear"),
    path("roster/<int:contestant_id>/", contestants.edit, name="roster-edit"),
    path("roster/<int:contestant_id>/remove", contestants.remove, name="roster-remove"),
    path("results/", history.page, name="results"),
    path("results/close/", evenings.before_closing, name="close-evening"),
    path("results/evenings/<int:number>/", evenings.evening, name="evening"),
    path("results/evenings/<int:number>/close", evenings.close, name="evening-close"),
    path("results/evenings/<int:number>/zip", evenings.download, name="evening-zip"),
    path("results/evenings/<int:number>/photos", evenings.delete_photos, name="evening-photos"),
    path("damaged/matches/<str:match_id>/", damage.match, name="set-aside-match"),
    path(
        "damaged/tournaments/<str:tournament_id>/", damage.tournament, name="set-aside-tournament"
    ),
]
