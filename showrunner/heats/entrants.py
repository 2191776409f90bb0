"""Who plays: guests who enter, sit out, leave, or are renamed or removed by the host."""

from contextlib import suppress

from games.seats import Seat
from games.words import _
from showrunner.audience import guests, scores
from showrunner.audience.models import Guest
from showrunner.audience.scores import Place
from showrunner.heats import rulings
from showrunner.heats.editing import Edit
from showrunner.heats.models import Entrant
from showrunner.heats.swiss.book import MOST, STATES
from showrunner.journal import Damaged
from showrunner.lib.i18n import say
from showrunner.models import Contestant
from showrunner.stages import contestants
from showrunner.stages.change import changing


def set_state(edit: Edit, number: int, kind: str) -> None:
    """`kind` is `play`, `sit_out` or `leave`. Only leaving gives up a match that has begun."""
    if edit.book.entrants[number].state != STATES[kind]:
        edit.record(kind, entrant=number)
    table = edit.book.table_of(number)
    if kind == "leave" and table and not table.is_over:
        seat: Seat = "red" if table.pair.red == number else "blue"
        with suppress(Damaged):  # the host must set such a match aside
            rulings.forfeit(edit, table, seat, say(_("They left the heats.")))


def follow_guests(edit: Edit) -> None:
    present = {guest.id: guest for guest in scores.guests(edit.stage)}
    for entrant in edit.book.entrants:
        if entrant.guest_id is None and entrant.state != "left":
            set_state(edit, entrant.number, "leave")
    _follow_names(edit, present)
    entered = {entrant.guest_id for entrant in edit.book.entrants}
    newcomers = [guest for guest in present.values() if guest.id not in entered]
    if edit.book.has_rounds_to_come and (admitted := newcomers[: MOST - len(edit.book.entrants)]):
        _admit(edit, admitted)


def _admit(edit: Edit, newcomers: list[Place]) -> None:
    """A name proves nothing, so a guest is somebody new until the host says who they are."""
    first, taken = len(edit.book.entrants), {each.contestant_id for each in edit.book.entrants}
    names = []
    for number, guest in enumerate(newcomers, first):
        name, contestant_id = say(guest.label), guest.contestant_id
        if contestant_id is None or contestant_id in taken:
            contestant_id = Contestant.objects.create(name=name, on_roster=False).id
            Guest.objects.filter(id=guest.id).update(contestant=contestant_id)
        taken.add(contestant_id)
        names.append(name)
        edit.heats.entrants.create(
            number=number,
            guest_id=guest.id,
            contestant_id=contestant_id,
            guest_number=guest.number,
            guest_name=name,
        )
    edit.record("entered", first=first, names=names)
    with changing(edit.stage.id) as change:
        change.stage.guests_version += 1


def _follow_names(edit: Edit, present: dict[str, Place]) -> None:
    """A contestant who goes by their guest's name follows it, so a bad name leaves every screen."""
    seen = edit.heats.entrants.values_list("id", "guest_id", "guest_number", "guest_name")
    for id_, guest_id, number, was in seen:
        guest = present.get(guest_id)
        if (name := say(guest.label if guest else guests.plain_name(number))) != was:
            Entrant.objects.filter(id=id_).update(guest_name=name)
            contestant = Entrant.objects.get(id=id_).contestant
            if not contestant.on_roster and contestant.label == was:
                contestants.update(contestant, name=name, on_air="")
                with changing(edit.stage.id) as change:
                    contestants.catch_up(change, edit.host)
                edit.reload()
