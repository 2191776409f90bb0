"""Putting a stage's guests on the roster."""

from showrunner import stages
from showrunner.audience.models import Guest
from showrunner.lib import names
from showrunner.roster import storing
from showrunner.roster.reading import Signup
from showrunner.stages import contestants


def add(stage_id: str, caller: stages.Caller) -> int:
    """Adds those whose names are approved and not on it yet, and returns how many that was."""
    with contestants.locked():
        approved = Guest.objects.filter(stage=stage_id, is_approved=True).order_by("number")
        guests, known = list(approved.exclude(contestant__on_roster=True)), _ids_by_name()
        new = [Signup(each.number, each.name) for each in guests if each.name_key not in known]
        storing.store(new, caller=caller)
        known = _ids_by_name()
        for guest in guests:
            guest.contestant_id = known[guest.name_key]
        Guest.objects.bulk_update(guests, ["contestant"], batch_size=200)
        with stages.changing(stage_id) as change:
            change.stage.guests_version += 1
    return len(new)


def _ids_by_name() -> dict[str, int]:
    roster = storing.roster()
    return {names.key(name): each.id for each in roster for name in (each.label, each.name)}
