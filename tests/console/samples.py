"""Pictures to upload, and what comes of them."""

from io import BytesIO

from django.contrib.messages import get_messages
from PIL import Image, ImageChops, ImageDraw

CLEAR, NAVY, WHITE = (0, 0, 0, 0), (10, 20, 60, 255), (255, 255, 255, 255)
WALL, FACE, SHIRT = (150, 185, 205), (0, 255, 0), (170, 50, 50)


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def plain(colour="teal", size=(40, 30), mode="RGB", kind="PNG", **options):
    return saved(Image.new(mode, size, colour), kind, **options)


def opened(content):
    return Image.open(BytesIO(content))


def lettering(ink, ground=CLEAR, size=(600, 300)):
    """Ten strokes that span 380 by 100 in the middle, with a gap at the very middle."""
    logo = Image.new("RGBA", size, ground)
    left, top = size[0] // 2 - 190, size[1] // 2 - 50
    for x in range(left, left + 380, 40):
        logo.paste(ink, (x, top, x + 20, top + 100))
    return logo


def portrait(size=(360, 640), head=(0.07, 0.25)):
    """Somebody whose `head` spans those shares of the height. It is green, to be easy to find."""
    (width, height), photo = size, Image.new("RGB", size, WALL)
    top, chin = head[0] * height, head[1] * height
    half, pen = 0.4 * (chin - top), ImageDraw.Draw(photo)
    pen.rectangle((0.2 * width, chin, 0.8 * width, height), SHIRT)
    pen.ellipse((width / 2 - half, top, width / 2 + half, chin), FACE)
    return photo


def face_in(picture):
    """A mask of the face of a `portrait`."""
    red, green, _ = picture.convert("RGB").split()
    return ImageChops.subtract(green, red).point(lambda level: 255 * (level > 140))


def told(answer):
    """The message for the page that follows."""
    return str(list(get_messages(answer.wsgi_request))[-1])
