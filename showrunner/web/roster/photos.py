"""The photo on a contestant's page: uploading, cropping and removing it."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games.refusals import Malformed
from games.words import _
from showrunner.lib import crops, pictures
from showrunner.stages import photos
from showrunner.web import access, uploading
from showrunner.web.forms import showing_refusals


class CropForm(forms.Form):
    # A slider that has no room to move in is disabled, and so is not sent.
    across = forms.FloatField(min_value=0, max_value=100, required=False)
    down = forms.FloatField(min_value=0, max_value=100, required=False)
    zoom = forms.FloatField(min_value=crops.LEAST_ZOOM, max_value=crops.MOST_ZOOM)

    def crop(self) -> crops.Crop:
        if not self.is_valid():
            raise Malformed(_("That crop could not be read. Move it, and save it again."))
        return crops.Crop(**{name: n for name, n in self.cleaned_data.items() if n is not None})


@require_POST
def upload(request: HttpRequest, contestant_id: int) -> HttpResponse:
    with showing_refusals(request), uploading.explaining_shortages():
        if "remove" in request.POST:
            photos.set_photo(contestant_id, access.host(request), None)
            messages.success(request, gettext("The photo is removed."))
        else:
            picture = pictures.prepare(uploading.picture(request), pictures.PHOTO)
            contestant = photos.set_photo(contestant_id, access.host(request), picture)
            messages.success(request, uploading.photo_saved(contestant))
    return redirect("roster-edit", contestant_id)


@require_POST
def crop(request: HttpRequest, contestant_id: int) -> HttpResponse:
    with showing_refusals(request), uploading.explaining_shortages():
        chosen, seen = CropForm(request.POST).crop(), request.POST.get("seen", "")
        contestant = photos.set_crop(contestant_id, access.host(request), chosen, seen)
        messages.success(request, uploading.photo_saved(contestant))
    return redirect("roster-edit", contestant_id)
