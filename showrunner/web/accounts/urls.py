from django.urls import path

from showrunner.web.accounts import signing_in, views

urlpatterns = [
    path("sign-in/", signing_in.SignIn.as_view(), name="sign-in"),
    path("sign-in/<str:token>/", signing_in.sign_in_once, name="sign-in-once"),
    path("sign-out/", signing_in.sign_out, name="sign-out"),
    path("hosts/", views.page, name="accounts"),
    path("hosts/new", views.add, name="add-host"),
    path("hosts/password", views.password, name="password"),
    path("hosts/token", views.token, name="host-token"),
    path("hosts/<int:host_id>/link", views.link, name="host-link"),
    path("hosts/<int:host_id>/turn-off", views.turn_off, name="turn-off-host"),
    path("hosts/<int:host_id>/revoke", views.revoke, name="revoke-tokens"),
]
