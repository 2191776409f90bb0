from django.urls import path

from showrunner.web.evenings import views

urlpatterns = [
    path("results/", views.history, name="results"),
    path("results/close/", views.before_closing, name="close-evening"),
    path("results/evenings/<int:number>/", views.evening, name="evening"),
    path("results/evenings/<int:number>/close", views.close, name="evening-close"),
    path("results/evenings/<int:number>/zip", views.download, name="evening-zip"),
    path("results/evenings/<int:number>/photos", views.delete_photos, name="evening-photos"),
]
