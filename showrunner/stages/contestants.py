"""Changing a contestant, and with them every screen and result that they are in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from games.contract import Data
from games.refusals import Illegal, Unknown
from games.seats import Seat, other
from games.words import _
from showrunner.engine import fields
from showrunner.engine.match import Command
from showrunner.lib import db
from showrunner.models import Contestant, Match, Stage
from showrunner.stages import listing, seating
from showrunner.stages.change import Caller, Change, changing


def find(contestant_id: int) -> Contestant:
    found = Contestant.objects.filter(id=contestant_id).first()
    if found is None:
        raise Unknown(_("That contestant is no longer on the roster."))
    return found


@contextmanager
def locked() -> Iterator[list[str]]:
    """Lock every stage that could show a contestant, in the order that other locks take them."""
    with db.writing():
        shown_on = Stage.objects.filter(closed=False, for_guest=False).order_by("id")
        yield list(shown_on.select_for_update().values_list("id", flat=True))


@contextmanager
def editing(caller: Caller) -> Iterator[None]:
    """Contestants are changed inside this. Every stage then catches up, in the same transaction."""
    with locked() as stage_ids:
        yield
        for stage_id in stage_ids:
            with changing(stage_id) as change:
                catch_up(change, caller)


def update(contestant: Contestant, **changes: Any) -> None:
    """Call it inside `editing`. A new name for the screens goes on all their matches' plates."""
    label = contestant.label
    for name, value in changes.items():
        setattr(contestant, name, value)
    contestant.save(update_fields=changes)
    if contestant.label != label:
        Match.objects.filter(red_contestant=contestant).update(red=contestant.label)
        Match.objects.filter(blue_contestant=contestant).update(blue=contestant.label)


def catch_up(change: Change, caller: Caller) -> None:
    """An unfinished match records a new name in its trail. An ended one keeps its receipt."""
    change.touch()
    if change.stage.match_id is None:
        return
    listed = listing.row(change.stage.match_id)
    if (photos := listing.photos(listed)) != change.stage.seat_photos:
        change.stage.seat_photos = photos
        change.note(caller, "branding", {"what": "photo"})
    for seat, name in listed.names.items():
        if change.match and not change.match.outcome and change.match.names[seat] != name:
            change.do(caller, "rename", seat=seat, name=name)


def fix_name(stage_id: str, caller: Caller, rename: Command, args: Data) -> None:
    """The `rename` action: it corrects whoever is in the seat, or puts somebody else there."""
    seat, name = rename.args["seat"], rename.args["name"]
    full_name = args.get("full_name") and fields.read_name(args["full_name"], "full_name")
    substitute = args.get("substitute")
    if substitute is not None:
        fields.read_flag(substitute, "substitute")

    with editing(caller), changing(stage_id) as change:
        listed = listing.row(change.moment.require_record().match.id)
        # A tournament's sealed match keeps its receipt, but its entrant can still be corrected.
        is_entrant = change.match and change.match.setup.billing and not change.stage.closed
        if is_entrant and substitute:
            raise Illegal(_("In a tournament, only the bracket says who plays."))
        if not (listed.sealed and is_entrant) and not change.carry_out(rename):
            return  # sent twice
        contestant = listed.contestants[seat]
        if not contestant or not (is_entrant or _stays(change, listed, seat, name, substitute)):
            contestant = _reseat(change, listed, seat, full_name or name)
            if not full_name:
                return
        if contestant and full_name:
            update(contestant, name=full_name, on_air="" if name == full_name else name)
        elif contestant:
            update(contestant, **{"on_air" if contestant.on_air else "name": name})


def _stays(change: Change, listed: Match, seat: Seat, name: str, substitute: bool | None) -> bool:
    """Whether the new name is a correction, and the same person is still in the seat."""
    contestant = listed.contestants[seat]
    assert change.match
    assert contestant
    if substitute is None:
        # A program may reuse a seat by renaming it, and must not rewrite earlier results so.
        substitute = Match.objects.played_by(contestant).count() > 1
    is_bot = change.match.setup.contestants[seat].bot
    return not (substitute or is_bot) and seating.find(name) in (None, contestant)


def _reseat(change: Change, listed: Match, seat: Seat, name: str) -> Contestant | None:
    assert change.match
    opponent, is_bot = listed.contestants[other(seat)], change.match.setup.contestants[seat].bot
    id_ = seating.identify(
        change.stage, name, is_bot=bool(is_bot), opponent=opponent.id if opponent else None
    )
    Match.objects.filter(id=listed.id).update(**{f"{seat}_contestant_id": id_})
    return find(id_) if id_ else None
