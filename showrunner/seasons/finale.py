"""The knock-out that ends a season."""

from collections.abc import Sequence

from showrunner import stages
from showrunner.lib import db
from showrunner.models import Contestant
from showrunner.seasons.models import Season
from showrunner.tournaments import seeding
from showrunner.tournaments.knockout.plans import Plan
from showrunner.tournaments.models import Tournament


def create(
    season: Season,
    caller: stages.Caller,
    name: str,
    best_first: Sequence[Contestant],
    plan: Plan,
    stage_id: str | None = None,
    own_phones: bool = False,
) -> Tournament:
    with db.writing():
        made = seeding.create_seeded(
            caller, name, best_first, plan, stage_id, own_phones=own_phones
        )
        season.finales.add(made)
    return made
