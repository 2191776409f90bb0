import pytest
from PIL import Image, ImageChops, ImageDraw

from showrunner.lib import crops
from tests.console.samples import face_in, portrait

pytestmark = pytest.mark.once


def area(mask):
    return mask.histogram()[255]


@pytest.mark.parametrize("has_bunting", [False, True])
@pytest.mark.parametrize(
    ("size", "head"),
    [
        ((360, 640), (0.07, 0.25)),
        ((360, 640), (0.02, 0.14)),
        ((360, 640), (0.15, 0.5)),
        ((480, 640), (0.08, 0.35)),
        ((480, 640), (0.15, 0.7)),
        ((640, 480), (0.1, 0.6)),
    ],
)
def test_the_whole_face_is_within_the_circle_by_default(size, head, has_bunting):
    photo = portrait(size, head)
    if has_bunting:
        photo.paste("black", (0, 0, 40, 20))
    square = crops.cut(photo, crops.suggested(photo))
    circle = Image.new("L", square.size)
    ImageDraw.Draw(circle).ellipse((0, 0, *square.size), 255)
    assert square.size == (min(size),) * 2
    assert area(ImageChops.darker(face_in(square), circle)) == area(face_in(photo))


def test_a_face_low_on_a_plain_wall_is_found():
    photo = portrait(head=(0.35, 0.7))
    assert area(face_in(crops.cut(photo, crops.suggested(photo)))) == area(face_in(photo))


def test_a_crop_is_the_square_that_its_numbers_say():
    photo = Image.merge("RGB", [Image.linear_gradient("L").rotate(turn) for turn in (90, 0, 0)])
    square = crops.cut(photo, crops.Crop(across=25, down=100, zoom=200))
    assert (square.size, square.getpixel((0, 0))[:2]) == ((128, 128), (32, 128))


def test_zoomed_out_the_whole_photo_shows_between_clear_edges():
    square = crops.cut(portrait(), crops.Crop(across=0, zoom=crops.LEAST_ZOOM))
    assert (square.size, square.getbbox()) == ((640, 640), (140, 0, 500, 640))


@pytest.mark.parametrize("size", [(1, 1), (1, 1920), (1920, 1), (1920, 1440)])
@pytest.mark.parametrize("zoom", [crops.LEAST_ZOOM, crops.MOST_ZOOM])
def test_any_shape_gives_a_square_no_larger_than_the_screens_need(size, zoom):
    photo = Image.new("RGB", size)
    square = crops.cut(photo, crops.Crop(down=crops.suggested(photo).down, zoom=zoom))
    assert 0 < square.width == square.height <= crops.SIDE
