from django.urls import include, path

from showrunner.web.console import addresses, branding, preview, screens, views

of_a_stage = [
    path("", views.console, name="console"),
    path("actions/<str:type_>", views.action, name="console-action"),
    path("stand-in", views.stand_in, name="stand-in"),
    path("settings", views.stage_settings, name="stage-settings"),
    path("set-up/", views.set_up, name="set-up"),
    path("branding/", branding.page, name="branding"),
    path("pairing", screens.pairing, name="pairing"),
    path("pairing/<str:role>", screens.invite, name="invite"),
    path("address", addresses.warning, name="address"),
    path("unreached", addresses.unreached, name="unreached"),
    path("links", screens.overlay_links, {"role": "house"}, name="links"),
    path("links/broadcast", screens.overlay_links, {"role": "broadcast"}, name="broadcast-links"),
    path("feeds", screens.feeds, name="feeds"),
    path("graphics", views.graphics, name="graphics"),
    path("preview/", preview.page, name="preview"),
    path("preview/frame", preview.frame),
    path("keys", screens.keys, name="keys"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("stages/<str:stage_id>/", include(of_a_stage)),
]
