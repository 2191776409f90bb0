from django.urls import path, re_path

from showrunner.web.access import SEAT_PATH
from showrunner.web.tablet import views

urlpatterns = [
    re_path(r"^join/?$", views.join, name="join"),
    path("seat/<str:link>/", views.take_seat, name="take-seat"),
    re_path(rf"^{SEAT_PATH}$", views.seat_page, name="tablet"),
    re_path(rf"^{SEAT_PATH}actions/(?P<type_>\w+)$", views.seat_action, name="tablet-action"),
    re_path(rf"^{SEAT_PATH}rules$", views.match_rules, name="tablet-rules"),
    path("rules/<str:name>/", views.rules, name="rules"),
]
