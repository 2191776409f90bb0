"""Tells the guests who are contestants in a stage's match, since they may not predict it."""

from dataclasses import dataclass
from functools import lru_cache

from showrunner.lib import names
from showrunner.models import Match, Stage


@dataclass(frozen=True)
class Playing:
    name_keys: frozenset[str] = frozenset()
    contestant_ids: frozenset[int] = frozenset()

    def includes(self, name_key: str, contestant_id: int | None) -> bool:
        return name_key in self.name_keys or contestant_id in self.contestant_ids


def on(stage: Stage) -> Playing:
    match_id = stage.shown_match_id
    return _playing(match_id, stage.version) if match_id else Playing()


@lru_cache(maxsize=8)
def _playing(match_id: str, version: int) -> Playing:
    match = Match.objects.with_contestants().get(id=match_id)
    people = [each for each in match.contestants if each]
    called = (*match.names, *match.full_names, *(each.label for each in people))
    return Playing(frozenset(map(names.key, called)), frozenset(each.id for each in people))
