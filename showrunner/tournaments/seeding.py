"""A finale: a knock-out among the best of some heats or of a season, seeded by their places."""

from collections.abc import Sequence

from showrunner import stages
from showrunner.lib import db
from showrunner.models import Contestant
from showrunner.tournaments import running
from showrunner.tournaments.editing import editing
from showrunner.tournaments.knockout.plans import Plan
from showrunner.tournaments.models import Tournament

SIZES = (2, 4, 8)


def create_seeded(
    caller: stages.Caller,
    name: str,
    best_first: Sequence[Contestant],
    plan: Plan,
    stage_id: str | None = None,
    own_phones: bool = False,
) -> Tournament:
    """The draw is made at once, since the seeds leave nothing to chance."""
    lineup = running.Lineup(name, best_first, seeded=True, by_places=True)
    with db.writing():
        made = running.create(caller, lineup, plan)
        with editing(made.id, caller, [stage_id] if stage_id else []) as edit:
            if stage_id:
                running.post(edit, stage_id, own_phones=own_phones)
            running.make_draw(edit)
    return edit.tournament
