"""The `rename` action, which is the console's Fix a name."""

from dataclasses import dataclass

from games.contract import Data
from games.refusals import Illegal, Stale
from games.seats import Seat, other
from games.words import _
from showrunner.engine import fields
from showrunner.engine.match import Command
from showrunner.lib.names import key
from showrunner.models import Contestant, Match
from showrunner.stages import contestants, seating
from showrunner.stages.change import Caller, Change, changing
from showrunner.stages.moment import Moment


@dataclass(frozen=True)
class Fix:
    """What the host asks for. Only `seat` and `name` go into the match's chain."""

    seat: Seat
    name: str
    full_name: str
    substitute: bool | None


def rename(stage_id: str, caller: Caller, command: Command, args: Data) -> None:
    full_name, substitute = args.get("full_name"), args.get("substitute")
    fix = Fix(
        command.args["seat"],
        command.args["name"],
        fields.read_name(full_name, "full_name") if full_name else "",
        None if substitute is None else fields.read_flag(substitute, "substitute"),
    )
    with contestants.editing(caller), changing(stage_id) as change:
        if change.moment.require_record().match.setup.billing and not change.stage.closed:
            _in_a_tournament(change, command, fix)
        else:
            _in_a_friendly(change, command, fix)


def _in_a_tournament(change: Change, command: Command, fix: Fix) -> None:
    if fix.substitute:
        raise Illegal(_("In a tournament, only the bracket says who plays."))
    before = change.moment
    if before.listed.sealed:
        # Its chain keeps its receipt, but the entrant can still be corrected.
        if command.prompt not in (None, before.require_record().match.prompt_id):
            raise Stale(_("Too late: the match has moved on."))
    elif not change.carry_out(command):
        return  # sent twice
    if entrant := before.listed.contestants[fix.seat]:
        _correct(entrant, before.listed.names[fix.seat], fix)


def _in_a_friendly(change: Change, command: Command, fix: Fix) -> None:
    before = change.moment
    seated = before.listed.contestants[fix.seat]
    if not change.carry_out(command):
        return  # sent twice
    if seated and not _is_bot(before, fix.seat) and _is_still(seated, fix):
        _correct(seated, before.listed.names[fix.seat], fix)
    else:
        _substitute(before, fix)


def _is_still(seated: Contestant, fix: Fix) -> bool:
    """Whether the new name is the same person's."""
    if fix.substitute is None:
        # A program may reuse a seat by renaming it, and must not rewrite anything else so.
        if seated.on_roster or Match.objects.played_by(seated).count() > 1:
            return False
    elif fix.substitute:
        return False
    known = seating.find(fix.name)
    return known is None or known == seated or (seated.on_roster and not known.on_roster)


def _correct(contestant: Contestant, plate: str, fix: Fix) -> None:
    """Without a full name, change whichever of their two names the plate had."""
    name = fix.name
    is_shortened = key(name) in key(plate) and len(name.split()) < len(plate.split())
    if fix.full_name:
        contestants.update(contestant, **_both_names(fix))
    elif is_shortened or key(plate) == key(contestant.on_air):
        contestants.update(contestant, on_air=name)
    else:
        contestants.update(contestant, name=name)


def _substitute(before: Moment, fix: Fix) -> None:
    opponent, is_bot = before.listed.contestants[other(fix.seat)], _is_bot(before, fix.seat)
    name = fix.full_name if fix.full_name and seating.find(fix.full_name) else fix.name
    newcomer = seating.identify(before.stage, name, opponent, is_bot=is_bot)
    Match.objects.filter(id=before.listed.id).update(**{f"{fix.seat}_contestant": newcomer})
    if newcomer and fix.full_name:
        contestants.update(newcomer, **_both_names(fix))


def _both_names(fix: Fix) -> dict[str, str]:
    return {"name": fix.full_name, "on_air": "" if fix.name == fix.full_name else fix.name}


def _is_bot(moment: Moment, seat: Seat) -> bool:
    return moment.require_record().match.setup.contestants[seat].bot is not None
