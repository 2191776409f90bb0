"""python -m bench.live.logo STAGE: gives a stage of the database in the environment a logo."""

import os
import sys
from io import BytesIO

import django
from PIL import Image


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "showrunner.settings"
    django.setup()
    from showrunner import stages
    from showrunner.lib import logos, pictures
    from showrunner.stages import branding

    drawn = BytesIO()
    Image.effect_mandelbrot(pictures.LOGO, (-2, -1, 1, 1), 100).save(drawn, "PNG")
    logo = logos.prepare(drawn.getvalue())
    branding.set_logo(sys.argv[1], stages.Caller("host", by="host"), logo)


if __name__ == "__main__":
    main()
