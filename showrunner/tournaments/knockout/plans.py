"""What a round is played with: its game, its clocks and any house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from games import catalogue
from games.contract import AnyGame, Data
from games.options import Clock, Option
from games.words import Words, _
from showrunner.engine.length import match_ms
from showrunner.engine.setup import FACE_OFF, default_of, read_options

SEMI_FINALS = 4
"""The field from which a new tournament is host-paced."""


def offered(game: AnyGame) -> list[Option]:
    """The game's options that a round may set. All others keep their defaults."""
    return [o for o in game.options if isinstance(o, Clock) or o.name in game.tournament_options]


def offered_on_a_stage(game: AnyGame) -> list[Option]:
    """Those, and face-off, for which the two must sit at one device."""
    return [*offered(game), *([FACE_OFF] if game.face_off else [])]


def candidates(game: AnyGame | None) -> list[AnyGame]:
    """The game, or every game if it is still to be drawn."""
    return [game] if game else list(catalogue().values())


@dataclass(frozen=True)
class Plan:
    game: str | None
    """None to have it drawn."""
    options: Mapping[str, Data] = field(default_factory=dict)
    """As stored, for each game that the round may turn out to be."""
    host_paced: bool = True

    @property
    def picked(self) -> AnyGame | None:
        return catalogue()[self.game] if self.game else None

    def for_round(self, size: int, paced_from: int) -> "Plan":
        """The plan for a round of that many. The clocks pace a round bigger than `paced_from`."""
        return replace(self, host_paced=self.host_paced and size <= paced_from)

    def is_face_off(self, game: AnyGame) -> bool:
        return game.face_off and bool(self.options.get(game.name, {}).get(FACE_OFF.key))

    def value(self, game: AnyGame, option: Option) -> Any:
        """The option's value, in the form that the API takes."""
        stored = self.options.get(game.name, {})
        if option.key in stored:
            return option.show(stored[option.key])
        return default_of(option, has_two_tablets=not self.is_face_off(game))

    def house_rules(self, game: AnyGame) -> list[Option]:
        rules = (option for option in offered_on_a_stage(game) if not isinstance(option, Clock))
        return [option for option in rules if self.value(game, option) != option.default]

    def house_rule_names(self, game: AnyGame | None) -> list[Words]:
        return [
            _("%(game)s, %(rule)s", game=each.title, rule=option.phrase(self.value(each, option)))
            for each in candidates(game)
            for option in self.house_rules(each)
        ]

    def match_options(self, game: AnyGame) -> dict[str, Any]:
        chosen = {option.name: self.value(game, option) for option in offered(game)}
        face_off = {FACE_OFF.name: True} if self.is_face_off(game) else {}
        return {**chosen, **face_off, "host_paced": self.host_paced}

    def length_ms(self, game: AnyGame, *, has_guests: bool = False) -> int:
        """A first guess."""
        return match_ms(game, read_options(game, self.match_options(game), has_guests=has_guests))
