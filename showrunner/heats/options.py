"""The options of the heats' matches."""

from typing import Any

from games.contract import AnyGame, Data
from games.options import Clock
from games.refusals import Malformed
from games.words import _
from showrunner.engine.fields import read_object
from showrunner.engine.setup import FACE_OFF, options_of, read_options

CLOCK_SECONDS = 20
"""For a clock that the game leaves off, so that nobody can hold a round up."""


def usual(game: AnyGame) -> dict[str, Any]:
    clocks = (option for option in game.options if isinstance(option, Clock))
    return {clock.name: clock.default or CLOCK_SECONDS for clock in clocks}


def read(game: AnyGame, given: Any) -> Data:
    """As a match stores them."""
    given = read_object(given, "options", {option.name for option in options_of(game)})
    if given.get(FACE_OFF.name):
        raise Malformed(_("In heats everyone has their own phone, so there is no face-off."))
    return read_options(game, usual(game) | given)
