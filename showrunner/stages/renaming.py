"""The `rename` action, which is the console's Fix a name."""

from games.contract import Data
from games.refusals import Illegal
from games.seats import Seat, other
from games.words import _
from showrunner.engine import fields
from showrunner.engine.match import Command
from showrunner.lib.names import key
from showrunner.models import Contestant, Match
from showrunner.stages import contestants, seating
from showrunner.stages.change import Caller, Moment, changing


def rename(stage_id: str, caller: Caller, command: Command, args: Data) -> None:
    """Correct whoever is in the seat, or put somebody else there.

    `args` has the request's `full_name` and `substitute`, which are no part of the match's chain.
    """
    seat, name = command.args["seat"], command.args["name"]
    full_name = fields.read_name(args["full_name"], "full_name") if args.get("full_name") else ""
    substitute = args.get("substitute")
    if substitute is not None:
        fields.read_flag(substitute, "substitute")

    with contestants.editing(caller), changing(stage_id) as change:
        before = change.moment
        listed, contestant = before.listed, before.listed.contestants[seat]
        is_entrant = before.require_record().match.setup.billing and not change.stage.closed
        if is_entrant and substitute:
            raise Illegal(_("In a tournament, only the bracket says who plays."))
        # A tournament's sealed match keeps its receipt, but its entrant can still be corrected.
        if not (is_entrant and listed.sealed) and not change.carry_out(command):
            return  # sent twice

        if contestant and (is_entrant or _is_correction(before, seat, name, substitute)):
            _correct(contestant, listed.names[seat], name, full_name)
        elif (newcomer := _reseat(before, seat, full_name or name)) and full_name:
            _correct(newcomer, name, name, full_name)


def _is_correction(before: Moment, seat: Seat, name: str, substitute: bool | None) -> bool:
    contestant = before.listed.contestants[seat]
    assert contestant
    if substitute is None:
        # A program may reuse a seat by renaming it, and must not rewrite earlier results so.
        substitute = Match.objects.played_by(contestant).count() > 1
    if substitute or _is_bot(before, seat):
        return False
    known = seating.find(name)
    return known is None or known == contestant or (contestant.on_roster and not known.on_roster)


def _correct(contestant: Contestant, was: str, name: str, full_name: str) -> None:
    """Without a `full_name`, change whichever of their two names the plate had."""
    if full_name:
        contestants.update(contestant, name=full_name, on_air="" if name == full_name else name)
    elif contestant.on_air and key(was) == key(contestant.on_air):
        contestants.update(contestant, on_air=name)
    else:
        contestants.update(contestant, name=name)


def _reseat(before: Moment, seat: Seat, name: str) -> Contestant | None:
    opponent = before.listed.contestants[other(seat)]
    newcomer = seating.identify(before.stage, name, opponent, is_bot=_is_bot(before, seat))
    Match.objects.filter(id=before.listed.id).update(**{f"{seat}_contestant": newcomer})
    return newcomer


def _is_bot(moment: Moment, seat: Seat) -> bool:
    return moment.require_record().match.setup.contestants[seat].bot is not None
