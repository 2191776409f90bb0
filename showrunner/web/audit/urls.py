from django.urls import path

from showrunner.web.audit import exports, replay, report, views

urlpatterns = [
    path("matches/<str:match_id>/", views.of_match, name="audit"),
    path("matches/<str:match_id>/replay", replay.page, name="replay"),
    path("matches/<str:match_id>/replay/air", replay.air, name="replay-air"),
    path("matches/<str:match_id>/report", report.page, name="report"),
    path("matches/<str:match_id>/audit.json", exports.match_json, name="audit-json"),
    path("matches/<str:match_id>/audit.csv", exports.match_csv, name="audit-csv"),
    path("stages/<str:stage_id>/trail", views.of_stage, name="stage-audit"),
    path("stages/<str:stage_id>/trail.json", exports.stage_json, name="stage-audit-json"),
]
