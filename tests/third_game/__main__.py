"""`showrunner`, as if Loot's and High Card's files were copied into the project."""

import os
import sys
from pathlib import Path

import games
from showrunner import cli, settings

FOLDERS = [Path(__file__).parents[1] / name for name in ("third_game", "released_game")]

games.__path__ += [str(folder / "games") for folder in FOLDERS]

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = settings.__name__
    settings.TEMPLATES[0]["DIRS"] += [folder / "templates" for folder in FOLDERS]
    sys.exit(cli.main())
