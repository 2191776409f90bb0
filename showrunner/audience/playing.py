"""Tells the guests who are contestants in a match, since they may not predict it."""

from dataclasses import dataclass

from showrunner.lib import names
from showrunner.models import Match


@dataclass(frozen=True)
class Playing:
    name_keys: frozenset[str] = frozenset()
    contestant_ids: frozenset[int] = frozenset()

    @staticmethod
    def of(match_id: str | None) -> "Playing":
        match = Match.objects.with_contestants().filter(id=match_id).first()
        if match is None:
            return Playing()
        people = [each for each in match.contestants if each]
        called = (*match.names, *match.full_names, *(each.label for each in people))
        return Playing(frozenset(map(names.key, called)), frozenset(each.id for each in people))

    def includes(self, name_key: str, contestant_id: int | None) -> bool:
        return name_key in self.name_keys or contestant_id in self.contestant_ids
