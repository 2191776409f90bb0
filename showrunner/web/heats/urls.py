from django.urls import path

from showrunner.web.heats import phone, setup, views

urlpatterns = [
    path("stages/<str:stage_id>/heats/", views.page, name="heats"),
    path("stages/<str:stage_id>/heats/new/", setup.new, name="heats-new"),
    path("stages/<str:stage_id>/heats/actions/<str:type_>", views.action, name="heats-action"),
    path("heats/<str:heats_id>/trail/", views.audit, name="heats-trail"),
    path("heats/<str:heats_id>/export.json", views.export, name="heats-export"),
    path("guest/<str:stage_id>/heats", phone.choose, name="heats-choose"),
    path("guest/<str:stage_id>/heats/leaving", phone.leaving, name="heats-leaving"),
]
