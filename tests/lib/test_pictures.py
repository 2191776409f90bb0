import subprocess
import sys
from random import Random

import pytest
from PIL import Image, ImageCms

from games.refusals import Malformed
from showrunner.lib import limits, logos, pictures
from showrunner.lib.i18n import say
from tests.console.samples import opened, plain, saved
from tests.support.processes import ROOT

pytestmark = pytest.mark.once

ORIENTATION, MAKE = 0x0112, 0x010F
NOISE = Image.frombytes("RGB", (64, 64), Random(1).randbytes(64 * 64 * 3))


def prepared(content, box=pictures.PHOTO):
    return opened(pictures.prepare(content, box))


def test_a_photo_taken_sideways_is_turned_upright_and_loses_its_metadata():
    photo = Image.new("RGB", (80, 40), "black")
    photo.paste("white", (0, 0, 40, 40))
    exif = Image.Exif()
    exif[ORIENTATION], exif[MAKE] = 6, "Secret camera"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    sent = saved(photo, "JPEG", exif=exif, icc_profile=profile, comment="Secret place")

    stored = pictures.prepare(sent + b"<script>Secret</script>", pictures.PHOTO)

    upright = opened(stored)
    assert (upright.format, upright.size) == ("WEBP", (40, 80))
    assert upright.getpixel((20, 10))[0] > 240 > 15 > upright.getpixel((20, 70))[0]
    assert b"Secret" not in stored
    assert not {"exif", "icc_profile", "xmp"} & upright.info.keys()


@pytest.mark.parametrize(
    "sent",
    [
        plain((255, 0, 0, 0), mode="RGBA"),
        plain((128, 0), mode="LA"),
        plain(0, mode="P", transparency=0),
        plain(0, mode="P", kind="GIF", transparency=0),
        plain((1, 2, 3), transparency=(1, 2, 3)),
        plain((255, 0, 0, 0), mode="RGBA", kind="WEBP"),
    ],
    ids=range(6),
)
def test_a_logo_keeps_its_transparency(sent):
    assert opened(logos.prepare(sent)).getpixel((5, 5))[3] == 0


@pytest.mark.parametrize(
    ("sent", "colour"),
    [
        (plain((0, 255, 255, 0), mode="CMYK", kind="JPEG"), (255, 0, 0)),
        (plain(32768, mode="I;16"), (128, 128, 128)),
        (plain(1, mode="1"), (255, 255, 255)),
        (plain((0, 0, 255), kind="JPEG", icc_profile=b"nonsense"), (0, 0, 255)),
    ],
    ids=["cmyk", "16-bit", "1-bit", "bad profile"],
)
def test_unusual_pictures_keep_their_colour(sent, colour):
    assert prepared(sent).getpixel((5, 5)) == pytest.approx(colour, abs=4)


def test_a_large_picture_is_shrunk_in_proportion_and_a_small_one_is_left():
    assert prepared(plain(size=(5000, 2500), kind="JPEG")).size == (1920, 960)
    assert prepared(plain(size=(20_000, 1))).size == (1920, 1)
    assert prepared(plain(size=(40, 30))).size == (40, 30)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"\0\0\0\x18ftypheic" + bytes(64), "HEIC"),
        (lambda: b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', "SVG"),
        (lambda: saved(NOISE)[:2000], "damaged"),
        (lambda: saved(NOISE, "JPEG")[:1200], "damaged"),
        (lambda: plain(kind="TIFF"), "not a PNG"),
        (lambda: b"", "damaged"),
        (lambda: plain() + bytes(30 * 1024 * 1024), "over 30 MB"),
        (lambda: plain(0, (8100, 8100), "1"), "over 65 megapixels"),
        (lambda: plain(0, (4001, 4000), kind="WEBP", method=0), "WebP is over 16 megapixels"),
        (lambda: plain(0, (14_000, 14_000), "1"), "over 65 megapixels"),
    ],
)
def test_what_cannot_be_used_is_refused_with_the_reason(make, words):
    with pytest.raises(Malformed) as refused:
        pictures.prepare(make(), pictures.PHOTO)
    assert words in say(refused.value.message)


def test_the_strips_of_a_large_picture_meet_with_no_seam():
    ramp = Image.linear_gradient("L").resize((1501, 3001))
    shrunk = prepared(saved(ramp, compress_level=1), (720, 720))
    column = [shrunk.getpixel((shrunk.width - 1, y))[0] for y in range(720)]
    assert column == pytest.approx([y * 255 / 719 for y in range(720)], abs=4)


WITH_LITTLE_MEMORY = """
import resource, sys
from showrunner.lib import logos
upload = sys.stdin.buffer.read()
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + int(sys.argv[1]) * 10**6,) * 2)
try:
    logos.prepare(upload)
    print("prepared")
except Exception as error:
    print(type(error).__name__)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
@pytest.mark.parametrize(
    ("make", "megabytes", "outcome"),
    [
        (lambda: plain(0, (7000, 7000), "RGBA", compress_level=1), 300, "prepared"),
        (lambda: plain(0, (7000, 7000), "P", transparency=0), 150, "prepared"),
        (lambda: plain(0, (7000, 7000), "1"), 20, "MemoryError"),
        (lambda: plain(0, (4000, 4000), "L", "JPEG", progressive=True), 20, "MemoryError"),
        (lambda: plain(0, (3000, 3000), kind="WEBP", method=0), 20, "MemoryError"),
        (lambda: b"no picture", 20, "Malformed"),
    ],
    ids=["alpha", "palette", "png", "jpeg", "webp", "text"],
)
def test_a_picture_takes_one_copys_memory_and_is_not_damaged_without_it(make, megabytes, outcome):
    command = [sys.executable, "-c", WITH_LITTLE_MEMORY, str(megabytes)]
    done = subprocess.run(command, input=make(), capture_output=True, cwd=ROOT, check=True)
    assert done.stdout.decode().strip() == outcome


@pytest.mark.parametrize(("size", "kept"), [((8160, 6144), 1446), ((9248, 6936), 1440)])
def test_the_photo_of_a_50_or_64_megapixel_phone_is_accepted(size, kept):
    assert prepared(plain(90, size, "L", "JPEG")).size == (1920, kept)


def test_the_heaviest_picture_and_its_form_pass_the_server_and_nginx():
    assert pictures.MEGABYTES * 2**20 + limits.BODY_BYTES <= limits.UPLOAD_BYTES
    nginx = (ROOT / "deploy/nginx.conf").read_text("utf-8")
    assert f"client_max_body_size {limits.UPLOAD_BYTES // 2**20}m;" in nginx
