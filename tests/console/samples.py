"""Pictures to upload."""

from io import BytesIO

from PIL import Image


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def plain(colour="teal", size=(40, 30), mode="RGB", kind="PNG", **options):
    return saved(Image.new(mode, size, colour), kind, **options)


def opened(content):
    return Image.open(BytesIO(content))
