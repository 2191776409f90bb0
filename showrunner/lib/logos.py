"""Makes a logo legible on the dark set. Any plate is drawn into it, so every screen has that."""

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from showrunner.lib import pictures

_PAPER = "#fbf7ec"
"""--paper in tokens.css."""
_DARK, _PALE = 0.12, 0.6
"""Luminances with a contrast under 3 to 1 against the set, and under 1.5 to 1 against the plate."""


def prepare(upload: bytes, plate: bool | None = None) -> bytes:
    """A WebP with no empty margins. Unless `plate` says, it is on a plate only if it needs one."""
    logo = pictures.read(upload, pictures.LOGO, trim=True)
    if plate is None:
        plate = _needs_a_plate(logo.convert("RGBA"))
    return pictures.as_webp(_on_a_plate(logo.convert("RGBA")) if plate else logo)


def _needs_a_plate(logo: Image.Image) -> bool:
    ink = logo.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    linear = logo.convert("RGB").point(lambda level: round(255 * (level / 255) ** 2.2))
    luminance = linear.convert("L", (0.2126, 0.7152, 0.0722, 0))
    levels, area = luminance.histogram(ink), logo.width * logo.height
    dark, pale = sum(levels[: round(255 * _DARK)]), sum(levels[round(255 * _PALE) :])
    inked = sum(levels)

    is_a_badge = inked > 0.7 * area and inked - dark > 0.02 * inked  # it brings its own ground
    if inked == area or is_a_badge or pale >= dark:
        return False
    # Judged by its outline, so that thin dark lettering counts beside a large bright emblem.
    inside = ImageOps.crop(ImageOps.expand(ink, 3).filter(ImageFilter.MinFilter(7)), 3)
    outline = luminance.histogram(ImageChops.subtract(ink, inside))
    return sum(outline[: round(255 * _DARK)]) > 0.2 * sum(outline)


def _on_a_plate(logo: Image.Image) -> Image.Image:
    edge = round(0.1 * min(logo.size) + 0.02 * max(logo.size))
    width, height = logo.width + 2 * edge, logo.height + 2 * edge
    plate = Image.new("RGBA", (width, height), _PAPER)
    plate.alpha_composite(logo, (edge, edge))
    shape = Image.new("L", (3 * width, 3 * height))  # drawn large, as ImageDraw smooths nothing
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, *shape.size), 2 * edge, fill=255)
    plate.putalpha(shape.reduce(3))
    plate.thumbnail(pictures.LOGO, Image.Resampling.LANCZOS)
    return plate
