import pytest
from PIL import Image, ImageDraw, ImageFilter

from showrunner.lib import logos
from tests.console.samples import CLEAR, NAVY, WHITE, lettering, opened, plain, saved

pytestmark = pytest.mark.once

GOLD, BLACK, PAPER = (244, 192, 74, 255), (0, 0, 0, 255), (251, 247, 236, 255)


def prepared(logo, kind="PNG", plate=None, **options):
    return opened(logos.prepare(saved(logo, kind, **options), plate)).convert("RGBA")


def beside_an_emblem(ink, emblem):
    logo = lettering(ink, size=(1000, 400))
    ImageDraw.Draw(logo).ellipse((0, 60, 280, 340), emblem)
    return logo


def badge():
    logo = Image.new("RGBA", (600, 300), CLEAR)
    ImageDraw.Draw(logo).rounded_rectangle((50, 50, 550, 250), 60, NAVY)
    return Image.alpha_composite(logo, lettering(WHITE))


def outlined():
    return Image.alpha_composite(
        lettering(BLACK).filter(ImageFilter.MaxFilter(7)), lettering(WHITE)
    )


@pytest.mark.parametrize(
    "logo",
    [
        lettering(NAVY),
        lettering(BLACK).convert("LA"),
        lettering((110, 10, 30, 255)).quantize(),
        beside_an_emblem(NAVY, (240, 110, 20, 255)),
        Image.new("RGBA", (300, 100), NAVY).crop((-50, -50, 350, 150)),
    ],
    ids=["navy", "grey with alpha", "maroon in a palette", "bright emblem", "solid block"],
)
def test_a_dark_logo_on_a_transparent_ground_gets_a_light_plate(logo):
    shown = prepared(logo)
    assert shown.getpixel((shown.width // 2, 2)) == pytest.approx(PAPER, abs=6)
    assert shown.getpixel((0, 0))[3] == 0
    assert shown.convert("L").getextrema()[0] < 60


@pytest.mark.parametrize(
    "logo",
    [
        lettering(WHITE),
        lettering(GOLD),
        lettering((216, 31, 54, 255)),
        lettering(NAVY, WHITE),
        lettering(NAVY, BLACK).convert("RGB"),
        badge(),
        outlined(),
        Image.new("RGBA", (40, 30), CLEAR),
    ],
    ids=["white", "gold", "red", "opaque", "opaque and dark", "badge", "outlined", "empty"],
)
def test_a_light_or_opaque_logo_gets_none(logo):
    assert prepared(logo) == prepared(logo, plate=False) != prepared(logo, plate=True)


@pytest.mark.parametrize(
    ("ground", "mode", "kind", "size"),
    [
        (CLEAR, "RGBA", "PNG", (382, 102)),
        ((255, 0, 0, 3), "RGBA", "PNG", (382, 102)),
        (NAVY, "RGBA", "PNG", (420, 140)),
        (NAVY, "P", "GIF", (420, 140)),
        (NAVY, "RGB", "JPEG", (420, 140)),
        (NAVY, "CMYK", "JPEG", (420, 140)),
    ],
)
def test_margins_are_trimmed_before_shrinking_so_the_logo_stays_sharp(ground, mode, kind, size):
    shown = prepared(lettering(WHITE, ground, (5000, 2600)).convert(mode), kind)
    assert shown.size == pytest.approx(size, abs=16 if kind == "JPEG" else 0)  # its blocks ring
    on_black = Image.alpha_composite(Image.new("RGBA", shown.size, BLACK), shown).convert("L")
    row = [on_black.getpixel((x, shown.height // 2)) for x in range(shown.width)]
    assert sum(level > 225 for level in row) == pytest.approx(200, abs=4)


def test_a_logo_that_was_saved_sideways_is_trimmed_and_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert prepared(lettering(WHITE), exif=exif).size == (102, 382)


def test_a_picture_with_no_one_colour_around_it_is_left_whole():
    halves = lettering(WHITE, NAVY)
    halves.paste(GOLD, (500, 0, 600, 300))
    assert prepared(halves).size == (600, 300)
    assert opened(logos.prepare(plain())).size == (40, 30)


def test_a_logo_on_its_plate_still_fits():
    assert prepared(lettering(NAVY).resize((6000, 3000))).width == 1200
