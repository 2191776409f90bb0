"""The kinds of option that a match can have: how each is checked, and how it is stored."""

import math
from dataclasses import dataclass, field
from typing import Any, ClassVar

from games.refusals import Malformed
from games.words import Words, _

LONGEST_CLOCK = 3600


def is_whole(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


@dataclass(frozen=True)
class Option:
    name: str
    label: Words
    default: Any
    help: Words | None = None
    is_added: bool = field(default=False, kw_only=True)
    """Newer than its game, so older matches lack it. It is stored only when off its default."""

    kind: ClassVar[str]

    @property
    def key(self) -> str:
        """The option's name in the journal and in a game's stored options."""
        return self.name

    def store(self, value: Any) -> Any:
        raise NotImplementedError

    def show(self, stored: Any) -> Any:
        return stored

    def phrase(self, value: Any) -> Words:
        """The option and its value as shown to the audience, such as "Best of 3"."""
        return _("%(option)s %(value)s", option=self.label, value=value)


@dataclass(frozen=True)
class Flag(Option):
    warning: Words | None = None
    """Text that the host must confirm to turn the flag on. A rematch turns it off again."""

    kind = "flag"

    def phrase(self, value: Any) -> Words:
        return self.label if value else _("%(option)s off", option=self.label)

    def store(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise Malformed(_("%(name)s must be true or false.", name=self.name))
        return value


@dataclass(frozen=True)
class Choice(Option):
    choices: tuple[int, ...] = ()
    phrases: tuple[Words, ...] = ()
    """A phrase for each choice, if the label followed by the number would read badly."""

    kind = "choice"

    def phrase(self, value: Any) -> Words:
        return self.phrases[self.choices.index(value)] if self.phrases else super().phrase(value)

    def store(self, value: Any) -> int:
        if not is_whole(value) or value not in self.choices:
            listed = ", ".join(map(str, self.choices))
            raise Malformed(_("%(name)s must be one of %(list)s.", name=self.name, list=listed))
        return int(value)


@dataclass(frozen=True)
class Count(Option):
    most: int = 10_000

    kind = "count"

    def store(self, value: Any) -> int:
        if not is_whole(value) or not 0 <= value <= self.most:
            raise Malformed(
                _(
                    "%(name)s must be a whole number from 0 to %(most)s.",
                    name=self.name,
                    most=self.most,
                )
            )
        return int(value)


@dataclass(frozen=True)
class Seconds(Option):
    """A length of time. Stored as whole milliseconds, since the journal holds no floats."""

    kind = "seconds"

    @property
    def key(self) -> str:
        return self.name.removesuffix("seconds") + "ms"

    def store(self, value: Any) -> int | None:
        if not self._in_range(value):
            raise Malformed(_("%(name)s must be from 0 to 3,600 seconds.", name=self.name))
        return math.ceil(round(value * 1000, 6)) or int(value > 0)

    def show(self, stored: int | None) -> float | None:
        if stored is None:
            return None
        return stored // 1000 if stored % 1000 == 0 else stored / 1000

    @staticmethod
    def _in_range(value: Any) -> bool:
        return (is_whole(value) or isinstance(value, float)) and 0 <= value <= LONGEST_CLOCK


@dataclass(frozen=True)
class Clock(Seconds):
    """A length of time that may be off, and is never 0."""

    needs_two_tablets: bool = False
    """Off by default against a bot and in a face-off."""

    kind = "clock"

    def store(self, value: Any) -> int | None:
        if value is None:
            return None
        if not self._in_range(value) or value == 0:
            raise Malformed(
                _("%(name)s must be off, or over 0 and at most 3,600 seconds.", name=self.name)
            )
        return super().store(value)
