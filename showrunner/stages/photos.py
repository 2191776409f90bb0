"""Contestants' photos."""

from showrunner.lib import uploads
from showrunner.models import Contestant, Stage
from showrunner.stages import contestants
from showrunner.stages.change import Caller


def set_photo(contestant_id: int, caller: Caller, picture: bytes | None) -> None:
    """Replace the photo with a picture from `pictures.prepare`, or remove it."""
    with uploads.stored(picture) as file, contestants.editing(caller):
        _replace(contestants.find(contestant_id), file)


def delete_all(caller: Caller) -> None:
    with contestants.editing(caller):
        for contestant in Contestant.objects.exclude(photo=""):
            _replace(contestant, "")
        Stage.objects.filter(closed=True).update(seat_photos={})


def _replace(contestant: Contestant, file: str) -> None:
    was = contestant.photo
    contestants.update(contestant, photo=file)
    # In 1.0.0 a photo belonged to a name, so two people who shared one may share a file.
    if not Contestant.objects.filter(photo=was).exists():
        uploads.delete_on_commit(was)
