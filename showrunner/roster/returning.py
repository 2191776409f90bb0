"""Matching tonight's guests to the contestants that they were on earlier evenings."""

from collections.abc import Mapping

from django.db.models import QuerySet

from games.refusals import Illegal, Stale
from games.words import _
from showrunner import stages
from showrunner.audience.models import Guest
from showrunner.lib.i18n import isolated
from showrunner.models import Contestant
from showrunner.roster import merging, storing
from showrunner.stages import contestants

_CHANGED = _("The guests or the roster have just changed. Look over the list again.")


def unmatched(stage_id: str) -> QuerySet[Guest]:
    """Guests whose names are approved, and who are nobody on the roster yet."""
    approved = Guest.objects.filter(stage=stage_id, is_approved=True).order_by("number")
    return approved.exclude(contestant__on_roster=True).select_related("contestant")


def candidates(stage_id: str) -> QuerySet[Contestant]:
    """Everyone known, but for those who are a guest on this stage already."""
    taken = Guest.objects.filter(stage=stage_id).exclude(contestant=None).values("contestant")
    return Contestant.objects.exclude(id__in=taken)


def match(stage_id: str, choices: Mapping[str, int | None], caller: stages.Caller) -> int:
    """`choices` has a contestant's id, or None for somebody new, by guest. All or none are stored.

    Returns how many were matched. A guest who has been matched or removed meanwhile is left out.
    """
    with contestants.editing(caller):
        guests = list(unmatched(stage_id).filter(id__in=choices))
        free = {each.id: each for each in candidates(stage_id)}
        chosen: set[int] = set()
        for guest in guests:
            if (id_ := choices[guest.id]) is None:
                person = guest.contestant or Contestant.objects.create(
                    name=guest.name, on_roster=False
                )
            elif id_ not in free:
                raise Stale(_CHANGED)
            elif id_ in chosen:
                name = isolated(free[id_].name)
                raise Illegal(_("Two guests cannot both be %(name)s.", name=name))
            else:
                person = free[id_]
                if guest.contestant:
                    merging.absorb(person, guest.contestant, caller)
            chosen.add(person.id)
            storing.put_on_roster(person)
            Guest.objects.filter(id=guest.id).update(contestant=person)
        storing.refuse_if_overfull()
        with stages.changing(stage_id) as change:
            change.stage.guests_version += 1
    return len(guests)
