"""The page on which a host sets a stage's title, accent colour, logo and photos."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from games.refusals import Malformed, Refusal
from games.words import _
from showrunner import stages
from showrunner.engine.fields import LONGEST_NAME, read_choice, read_name, read_text
from showrunner.lib import pictures
from showrunner.lib.i18n import say
from showrunner.models import Contestant
from showrunner.stages import branding, photos, seating
from showrunner.web import access
from showrunner.web.errors import DISK_FULL, Unavailable, status_of


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, stage_id: str) -> HttpResponse:
    moment = access.stage_page(stage_id)
    context, status = _context(moment), 200
    if request.method == "POST":
        part = read_choice(request.POST.get("part"), "part", ("look", "logo", "photo"))
        try:
            _save(request, stage_id, part)
        except Refusal as refusal:
            context |= {"errors": {part: say(refusal.message)}, "sent": request.POST}
            status = status_of(refusal)
        else:
            messages.success(request, gettext("Saved. The screens show it already."))
            return redirect("branding", stage_id)
    return render(request, "console/branding.html", context, status=status)


def _context(moment: stages.Moment) -> dict[str, Any]:
    stage, match = moment.stage, stages.screen_for(moment, "host").match
    playing = [side.name for side in match.seats if not side.bot] if match else []
    roster = [each.label for each in Contestant.objects.roster()]
    pictured = {each.label: each.photo_url for each in Contestant.objects.exclude(photo="")}
    return {
        "stage": stage,
        "names": [name for name in dict.fromkeys(playing + roster) if name not in pictured],
        "photos": sorted(pictured.items()),
        "megabytes": pictures.MEGABYTES,
        "megapixels": pictures.MEGAPIXELS,
        "webp_megapixels": pictures.WEBP_MEGAPIXELS,
        "too_heavy": say(pictures.TOO_HEAVY),
    }


def _save(request: HttpRequest, stage_id: str, part: str) -> None:
    host, sent = access.host(request), request.POST
    try:
        if part == "look":
            title = read_text(sent.get("title"), f"“{gettext('Title')}”", LONGEST_NAME)
            accent = sent.get("accent") if "has_accent" in sent else ""
            stages.submit(stage_id, host, "settings", {"title": title, "accent": accent})
        elif part == "logo":
            branding.set_logo(stage_id, host, _picture(request, pictures.LOGO))
        else:
            name = read_name(sent.get("name"), f"“{gettext('Name')}”")
            picture = _picture(request, pictures.PHOTO)
            photos.set_photo(seating.find_or_add(name).id, host, picture)
    except OSError:
        raise Unavailable(DISK_FULL) from None
    except MemoryError:
        raise Unavailable(
            _("There is not enough free memory for that picture. Save a smaller copy.")
        ) from None


def _picture(request: HttpRequest, box: tuple[int, int]) -> bytes | None:
    if "remove" in request.POST:
        return None
    if "picture" not in request.FILES:
        raise Malformed(_("Choose a picture first."))
    return pictures.prepare(request.FILES.getlist("picture")[0].read(), box)
