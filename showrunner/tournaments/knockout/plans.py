"""What a round is played with: its game, its clocks and any house rules."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games import catalogue
from games.contract import AnyGame, Data
from games.options import Choice, Clock, Option
from games.words import Words, _


def offered(game: AnyGame) -> list[Option]:
    """The options that a tournament may set. All others keep their defaults."""
    return [o for o in game.options if isinstance(o, Clock) or o.name in game.tournament_options]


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

    def value(self, game: AnyGame, option: Option) -> Any:
        """The option's value, in the form that the API takes."""
        stored = self.options.get(game.name, {})
        return option.show(stored[option.key]) if option.key in stored else option.default

    def house_rules(self, game: AnyGame) -> list[Option]:
        rules = (option for option in offered(game) if not isinstance(option, Clock))
        return [option for option in rules if self.value(game, option) != option.default]

    def house_rule_names(self, game: AnyGame | None) -> list[Words]:
        return [
            _("%(game)s, %(rule)s", game=each.title, rule=option.phrase(self.value(each, option)))
            for each in candidates(game)
            for option in self.house_rules(each)
        ]

    def match_options(self, game: AnyGame) -> dict[str, Any]:
        chosen = {option.name: self.value(game, option) for option in offered(game)}
        return {**chosen, "host_paced": self.host_paced}

    def length_ms(self, game: AnyGame) -> int:
        """A first guess. A house rule that counts rounds or games scales it in proportion."""
        counts = (option for option in self.house_rules(game) if isinstance(option, Choice))
        scale = math.prod(self.value(game, option) / option.default for option in counts)
        return round(game.minutes * 60_000 * scale)
