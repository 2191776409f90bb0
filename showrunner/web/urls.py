from django.urls import include, path

from showrunner.web import errors, probes

urlpatterns = [
    path("", include("showrunner.web.tablet")),
    path("", include("showrunner.web.rules")),
    path("api/", include("showrunner.web.bracket.api")),
    path("api/", include("showrunner.web.api")),
    path("healthz", probes.healthz),
    path("ping", probes.ping),
    path("", include("showrunner.web.overlay")),
    path("", include("showrunner.web.accounts")),
    path("", include("showrunner.web.console.urls")),
    path("", include("showrunner.web.audit.urls")),
    path("", include("showrunner.web.studio.urls")),
    path("", include("showrunner.web.roster.urls")),
    path("", include("showrunner.web.bracket.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
