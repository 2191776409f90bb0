"""A stage's logo, photos and accent colour."""

import colorsys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import transaction

from games.refusals import Illegal
from games.words import _
from showrunner import stages
from showrunner.lib import world
from showrunner.models import Stage
from showrunner.stages.change import Change

MOST_PHOTOS = 256
"""On one stage."""

_INK = 0.0076
"""The luminance of the screens' dark text, which is a little lighter than their background."""
_LEGIBLE = 4.5


def set_logo(stage_id: str, caller: stages.Caller, picture: bytes | None) -> None:
    """Replace the logo with a picture from `pictures.prepare`, or remove it."""
    with _stored(picture) as file, _rebranding(stage_id, caller, "logo") as change:
        change.stage.logo = file


def set_photo(stage_id: str, caller: stages.Caller, name: str, picture: bytes | None) -> None:
    with _stored(picture) as file, _rebranding(stage_id, caller, "photo") as change:
        photos = {**change.stage.photos, name: file}
        change.stage.photos = {name: file for name, file in photos.items() if file}
        if len(change.stage.photos) > MOST_PHOTOS:
            raise Illegal(_("A stage holds %(n)s photos. Remove one first.", n=MOST_PHOTOS))


def delete_photos(caller: stages.Caller) -> int:
    """Delete every contestant's photo, from closed stages too. Returns how many there were."""
    count = 0
    for stage_id, photos in list(Stage.objects.values_list("id", "photos")):
        if photos:
            with _rebranding(stage_id, caller, "photos") as change:
                count += len(change.stage.photos)
                change.stage.photos = {}
    return count


def path_of(file: str) -> Path:
    return Path(settings.MEDIA_ROOT, file)


def legible(accent: str) -> str:
    """`accent`, lightened until it contrasts with both the dark background and dark text."""
    channels = bytes.fromhex(accent.removeprefix("#"))
    hue, lightness, saturation = colorsys.rgb_to_hls(*(each / 255 for each in channels))
    while (_luminance(channels) + 0.05) / (_INK + 0.05) < _LEGIBLE:
        lightness += 0.01
        shares = colorsys.hls_to_rgb(hue, lightness, saturation)
        channels = bytes(round(255 * share) for share in shares)
    return f"#{channels.hex()}"


def _luminance(channels: bytes) -> float:
    """As WCAG defines it."""
    shares = (each / 255 for each in channels)
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


@contextmanager
def _stored(picture: bytes | None) -> Iterator[str]:
    """Write the picture before any screen is told its name, and delete it if the block fails."""
    if picture is None:
        yield ""
        return
    path = path_of(f"{world.nonce()}.webp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(picture)
        yield path.name
    except BaseException:
        if path.exists():
            path.unlink()
        raise


@contextmanager
def _rebranding(stage_id: str, caller: stages.Caller, what: str) -> Iterator[Change]:
    """A change with a note in the trail. Files that it leaves unused are deleted on commit."""
    with stages.changing(stage_id) as change:
        before = _files(change.stage)
        yield change
        change.note(caller, "branding", {"what": what})
        for file in before - _files(change.stage):
            transaction.on_commit(partial(path_of(file).unlink, missing_ok=True), robust=True)


def _files(stage: Stage) -> set[str]:
    return {stage.logo, *stage.photos.values()} - {""}
