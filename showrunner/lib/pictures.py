"""Uploaded pictures. Only their pixels are kept, so no location, script or stray byte gets out."""

from contextlib import suppress
from io import BytesIO
from math import ceil
from threading import Lock

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from games.refusals import Malformed
from games.words import Words, _

MEGABYTES = 10
MEGAPIXELS = 50
WEBP_MEGAPIXELS = 16
"""Pillow holds four copies of a WebP while it decodes one."""
LOGO = (1200, 600)
PHOTO = (720, 720)
"""`LOGO` and `PHOTO` are the sizes that pictures are shrunk to fit."""

TOO_HEAVY = _("That file is over %(n)s MB. Save a smaller copy.", n=MEGABYTES)

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_TOO_MANY_PIXELS = _("That picture is over %(n)s megapixels. Save a smaller copy.", n=MEGAPIXELS)
_TOO_LARGE_A_WEBP = _(
    "That WebP is over %(n)s megapixels. Save a smaller copy, or a JPEG or a PNG.",
    n=WEBP_MEGAPIXELS,
)
_PIXELS_A_STRIP = 500_000
_MOST_MEMORY = 420 * 10**6
"""What the costliest picture takes: a progressive JPEG in CMYK."""

_one_at_a_time = Lock()


def prepare(upload: bytes, box: tuple[int, int]) -> bytes:
    """An upright WebP in sRGB that fits `box`, with its transparency and no metadata.

    Raises MemoryError if the machine has no room to decode it.
    """
    if len(upload) > MEGABYTES * 1024 * 1024:
        raise Malformed(TOO_HEAVY)
    with _one_at_a_time:
        picture = _read(upload, box)
    picture.info.clear()
    stored = BytesIO()
    picture.save(stored, "WEBP", quality=88)
    return stored.getvalue()


def _read(upload: bytes, box: tuple[int, int]) -> Image.Image:
    try:
        return _decoded(upload, box)
    except (Malformed, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise Malformed(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Malformed(_why_unreadable(upload)) from None
    except Exception:  # Pillow's decoders raise many kinds on a damaged file
        pass
    # libjpeg and libwebp report a lack of memory as damage. If so, this raises MemoryError.
    bytes(_MOST_MEMORY)
    raise Malformed(_why_unreadable(upload))


def _decoded(upload: bytes, box: tuple[int, int]) -> Image.Image:
    opened = Image.open(BytesIO(upload), formats=_FORMATS)
    pixels = opened.width * opened.height
    if pixels > MEGAPIXELS * 10**6:
        raise Malformed(_TOO_MANY_PIXELS)
    if opened.format == "WEBP" and pixels > WEBP_MEGAPIXELS * 10**6:
        raise Malformed(_TOO_LARGE_A_WEBP)
    opened.draft(None, (max(box), max(box)))
    opened.load()

    mode = "RGBA" if opened.has_transparency_data else "RGB"
    picture = _reduced(opened, "CMYK" if opened.mode == "CMYK" else mode, max(box))
    picture.info = opened.info  # for its EXIF orientation
    ImageOps.exif_transpose(picture, in_place=True)
    picture.thumbnail(box, Image.Resampling.LANCZOS)
    return _in_srgb(picture, opened.info.get("icc_profile"), mode)


def _reduced(whole: Image.Image, mode: str, side: int) -> Image.Image:
    """In `mode`, and at most twice `side` long. Done in strips, since each step makes a copy."""
    factor = ceil(max(whole.size) / (2 * side))
    reduced = Image.new(mode, (ceil(whole.width / factor), ceil(whole.height / factor)))
    rows = factor * ceil(_PIXELS_A_STRIP / whole.width / factor)
    for top in range(0, whole.height, rows):
        strip = whole.crop((0, top, whole.width, min(top + rows, whole.height)))
        if strip.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
            strip = strip.point(lambda level: level / 256)
        reduced.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return reduced


def _in_srgb(picture: Image.Image, profile: bytes | None, mode: str) -> Image.Image:
    """A phone's photo or a printer's logo changes colour if its profile is just dropped."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode)
            picture = converted or picture
    return picture.convert(mode)


def _why_unreadable(upload: bytes) -> Words:
    if upload[4:8] == b"ftyp" and upload[8:12] in (b"heic", b"heix", b"mif1", b"msf1", b"avif"):
        return _("HEIC and AVIF pictures cannot be read. Export it as a JPEG or a PNG.")
    if b"<svg" in upload[:4096]:
        return _("SVG drawings cannot be used. Export it as a PNG, which keeps its transparency.")
    return _("That file is damaged, or is not a PNG, JPEG, WebP or GIF picture.")
