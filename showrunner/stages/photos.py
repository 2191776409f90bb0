"""Contestants' photos. Each is two files: the square that is shown, and the whole picture."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from django.db.models import Q
from PIL import Image

from games.refusals import Illegal, Stale
from games.words import _
from showrunner.lib import crops, pictures, uploads
from showrunner.lib.i18n import isolated
from showrunner.models import Contestant, Stage
from showrunner.stages import contestants, listing, seating
from showrunner.stages.change import Caller
from showrunner.stages.moment import Moment

MOST_PHOTOS = 1024
"""In all, as many as a roster has contestants."""

_CHANGED = _("The photo has been changed since this page was opened. Here it is as it is now.")


class SharedName(Illegal):
    def __init__(self, name: str, namesakes: list[Contestant]) -> None:
        super().__init__(
            _("More than one person is called %(name)s. Choose which.", name=isolated(name))
        )
        self.namesakes = namesakes


def seated(stage: Stage) -> list[Contestant | None]:
    return list(listing.row(stage.match_id).contestants) if stage.match_id else []


def whom(name: str, stage: Stage) -> Contestant | None:
    """Whose photo a name means. Raises SharedName if several on the roster or the stage have it."""
    at_the_table = seated(stage)
    called = dict.fromkeys(each for group in seating.called(name) for each in group)
    present = [each for each in called if each.on_roster or each in at_the_table]
    if len(present) > 1:
        raise SharedName(name, present)
    return present[0] if present else seating.find(name)


def is_on_air(contestant: Contestant, moment: Moment) -> bool:
    """Whether that stage's overlay is sure to be showing their photo now."""
    stage, record = moment.stage, moment.record
    is_covered = stage.blank or stage.replay or stage.slate not in ("", "contestants")
    is_live = record is not None and record.match.outcome is None
    return is_live and not is_covered and contestant.photo in stage.seat_photos.values()


def set_photo(contestant_id: int, caller: Caller, picture: bytes | None) -> Contestant:
    """Replace the photo with a picture from `pictures.prepare`, or remove it."""
    if picture is not None:
        return _store(partial(contestants.find, contestant_id), caller, picture)
    with contestants.editing(caller):
        return _replace(contestants.find(contestant_id), "", "", None)


def set_by_name(name: str, stage: Stage, caller: Caller, picture: bytes) -> Contestant:
    """For a name that nobody has, it adds somebody who is not on the roster."""
    return _store(lambda: whom(name, stage) or seating.find_or_add(name), caller, picture)


def set_crop(contestant_id: int, caller: Caller, crop: crops.Crop, seen: str) -> Contestant:
    """`seen` is the `uncropped_photo_url` on which the host chose the crop."""
    contestant = contestants.find(contestant_id)
    if contestant.uncropped_photo_url != seen:
        raise Stale(_CHANGED)
    whole = contestant.uncropped_photo or contestant.photo
    try:
        picture = uploads.path_of(whole).read_bytes()
    except FileNotFoundError:
        raise Illegal(_("The photo’s file is missing. Upload it again.")) from None
    square = _square(pictures.read(picture, pictures.PHOTO), crop)
    with uploads.stored(square) as shown, contestants.editing(caller):
        contestant = contestants.find(contestant_id)
        if contestant.uncropped_photo_url != seen:
            raise Stale(_CHANGED)
        return _replace(contestant, shown, whole, crop)


def delete_all(caller: Caller) -> None:
    with contestants.editing(caller):
        for contestant in Contestant.objects.exclude(photo=""):
            _replace(contestant, "", "", None)
        Stage.objects.filter(closed=True).update(seat_photos={})


def _store(find: Callable[[], Contestant], caller: Caller, picture: bytes) -> Contestant:
    """The slow work is done before the stages are locked, and `find` is called after."""
    photo = pictures.read(picture, pictures.PHOTO)
    crop = crops.suggested(photo)
    with (
        uploads.stored(picture) as whole,
        uploads.stored(_square(photo, crop)) as shown,
        contestants.editing(caller),
    ):
        contestant = find()
        if not contestant.photo and Contestant.objects.exclude(photo="").count() >= MOST_PHOTOS:
            raise Illegal(_("There is room for %(n)s photos. Remove one first.", n=MOST_PHOTOS))
        return _replace(contestant, shown, whole, crop)


def _square(photo: Image.Image, crop: crops.Crop) -> bytes:
    return pictures.as_webp(crops.cut(photo, crop))


def _replace(contestant: Contestant, shown: str, whole: str, crop: crops.Crop | None) -> Contestant:
    were = {contestant.photo, contestant.uncropped_photo} - {""}
    contestants.update(
        contestant, photo=shown, uncropped_photo=whole, crop=asdict(crop) if crop else {}
    )
    for file in were:
        # In 1.0.0 a photo belonged to a name, so two people who shared one may share a file.
        if not Contestant.objects.filter(Q(photo=file) | Q(uncropped_photo=file)).exists():
            uploads.delete_on_commit(file)
    return contestant
