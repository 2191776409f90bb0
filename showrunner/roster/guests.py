"""Putting a stage's guests on the roster."""

from showrunner import stages
from showrunner.audience.models import Guest
from showrunner.lib import names
from showrunner.roster import returning, storing
from showrunner.roster.reading import Signup
from showrunner.stages import contestants


def add(stage_id: str, caller: stages.Caller) -> int:
    """Adds those whose names are approved and not on it yet, and returns how many that was.

    A guest who has played under a name that is on it is left for `returning.match`, since only
    the host may say that two people's results are one's.
    """
    with contestants.locked():
        guests, known = list(returning.unmatched(stage_id)), _ids_by_name()
        played = [
            guest.contestant
            for guest in guests
            if guest.contestant
            and not {guest.name_key, names.key(guest.contestant.name)} & {*known}
        ]
        for contestant in played:
            storing.put_on_roster(contestant)
        guests, known = [each for each in guests if not each.contestant], _ids_by_name()
        new = [Signup(each.number, each.name) for each in guests if each.name_key not in known]
        storing.store(new, caller=caller)
        known, free = _ids_by_name(), {each.id for each in returning.candidates(stage_id)}
        for guest in guests:
            if (id_ := known[guest.name_key]) in free:
                guest.contestant_id = id_
                free.remove(id_)
        Guest.objects.bulk_update(guests, ["contestant"], batch_size=200)
        with stages.changing(stage_id) as change:
            change.stage.guests_version += 1
    return len(played) + len(new)


def _ids_by_name() -> dict[str, int]:
    roster = storing.roster()
    return {names.key(name): each.id for each in roster for name in (each.label, each.name)}
