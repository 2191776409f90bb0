"""The square of a photo that the screens show. static/roster/crop.js has the same geometry."""

from dataclasses import dataclass

from PIL import Image, ImageChops, ImageFilter

SIDE = 720
"""In pixels, at most."""
LEAST_ZOOM, MOST_ZOOM = 25, 400

_HEADROOM = 0.1
"""The share of the square that is left above a head, so that a circle does not touch it."""
_EDGE = 12
"""The least step in level, out of 255, that is a thing and not the shading of a wall."""


@dataclass(frozen=True)
class Crop:
    """In percent. The defaults are how the screens show a photo that was never cropped."""

    across: float = 50
    down: float = 50
    """How far the square has gone, of the room that it has to move in."""
    zoom: float = 100
    """At 100 the square's side is the photo's shorter side. Below that, it has clear edges."""


def suggested(photo: Image.Image) -> Crop:
    """A head is at the top of a portrait, so nothing is cut off above but plain background."""
    if photo.height <= photo.width:
        return Crop()
    top = _plain_share(photo) * photo.height - _HEADROOM * photo.width
    return Crop(down=min(max(round(100 * top / (photo.height - photo.width)), 0), 100))


def cut(photo: Image.Image, crop: Crop) -> Image.Image:
    side = min(max(round(min(photo.size) * 100 / crop.zoom), 1), max(photo.size))
    left, top = _start(photo.width - side, crop.across), _start(photo.height - side, crop.down)
    square = photo.convert("RGBA").crop((left, top, left + side, top + side))
    square.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    return square


def _start(room: int, percent: float) -> int:
    return round(room * percent / 100) if room > 0 else room // 2


def _plain_share(photo: Image.Image) -> float:
    """How far down the first thing is. None of it, if that is in the lower half."""
    small = photo.convert("RGBA").resize((96, 128), Image.Resampling.BOX).convert("RGBa")
    highest, lowest = small.filter(ImageFilter.MaxFilter(3)), small.filter(ImageFilter.MinFilter(3))
    edges = ImageChops.difference(highest, lowest).point(lambda step: 255 * (step > _EDGE))
    things = edges.getbbox(alpha_only=False)
    return things[1] / 128 if things and things[1] < 64 else 0
