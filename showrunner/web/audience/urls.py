from django.urls import path, re_path

from showrunner.web.audience import hosting, phone

urlpatterns = [
    re_path(r"^g/(?P<code>\w+)/?$", phone.join, name="guest-join"),
    path("guest/<str:stage_id>/", phone.page, name="guest"),
    path("guest/<str:stage_id>/actions/predict", phone.predict, name="guest-predict"),
    path("guest/<str:stage_id>/take-over/<str:token>", phone.take_over, name="guest-take-over"),
    path(
        "stages/<str:stage_id>/guests/<str:guest_id>/phone",
        hosting.another_phone,
        name="another-phone",
    ),
    path("stages/<str:stage_id>/guests/", hosting.page, name="guests"),
    path("stages/<str:stage_id>/guests/roster", hosting.add_to_roster, name="guests-to-roster"),
    path("stages/<str:stage_id>/guests/arrivals", hosting.arrivals, name="guests-arrivals"),
    path("stages/<str:stage_id>/guests/actions/<str:type_>", hosting.action, name="guests-action"),
]
