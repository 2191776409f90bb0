from django.urls import path

from showrunner.web.roster import importing, merging, photos, returning, views

urlpatterns = [
    path("roster/", views.page, name="roster"),
    path("roster/preview", importing.preview, name="roster-preview"),
    path("roster/import", importing.confirm, name="roster-import"),
    path("roster/clear", views.clear, name="roster-clear"),
    path("roster/<int:contestant_id>/", views.edit, name="roster-edit"),
    path("roster/<int:contestant_id>/remove", views.remove, name="roster-remove"),
    path("roster/<int:contestant_id>/photo", photos.upload, name="roster-photo"),
    path("roster/<int:contestant_id>/crop", photos.crop, name="roster-crop"),
    path("roster/<int:contestant_id>/merge/", merging.choose, name="roster-merge"),
    path(
        "roster/<int:contestant_id>/merge/<int:other_id>/", merging.pair, name="roster-merge-pair"
    ),
    path("stages/<str:stage_id>/guests/returning/", returning.page, name="returning"),
]
