"""The rules of each game, in pure Python: no Django, clock or I/O.

Every sub-package that defines `GAME` is a game. Games are not listed anywhere.
"""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache

from games.contract import AnyGame

__all__ = ["catalogue"]


@cache
def catalogue() -> Mapping[str, AnyGame]:
    """Every game, by its name in the API."""
    packages = (found.name for found in pkgutil.iter_modules(__path__) if found.ispkg)
    found = (importlib.import_module(f"{__name__}.{package}").GAME for package in packages)
    return {game.name: game for game in found}
