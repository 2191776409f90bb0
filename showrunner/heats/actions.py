"""`submit`, which carries out every action on the heats, from a page or the API."""

from games.contract import Data
from games.refusals import Forbidden, Illegal, Stale, Unknown
from games.words import _
from showrunner import stages
from showrunner.engine import fields
from showrunner.heats import entrants, rounds, rulings, running, upkeep
from showrunner.heats.editing import Edit, editing
from showrunner.heats.swiss.book import STATES, Table


def submit(stage_id: str, caller: stages.Caller, type_: str, args: Data) -> None:
    """A guest may say whether they themselves play. All else is the host's."""
    if caller.role == "guest" and type_ in STATES and args.get("guest") in (None, caller.by):
        args = {"guest": caller.by}
    elif caller.role != "host":
        raise Forbidden(_("That is not yours to do."))
    if type_ == "close":
        running.end(stage_id, caller)
        return
    with editing(stage_id, caller) as edit:
        # First, so that a guest who has only just joined or gone is counted.
        entrants.follow_guests(edit)
        _carry_out(edit, type_, args)
        upkeep.catch_up(edit)


def _carry_out(edit: Edit, type_: str, args: Data) -> None:
    reason = fields.read_text(args.get("reason", ""), "reason", fields.LONGEST_REASON)
    match type_:
        case "next":
            _next(edit, args)
        case "pause" | "resume":
            rounds.set_pace(edit, is_paused=type_ == "pause")
        case "feature":
            _feature(edit, _table_in_hand(edit, args))
        case "forfeit":
            seat = fields.read_seat(args.get("seat"))
            rulings.forfeit(edit, _table_in_hand(edit, args), seat, reason)
        case "abandon":
            rulings.abandon(edit, _table_in_hand(edit, args), reason)
        case "correct":
            rulings.correct(edit, _table(edit, args), fields.read_seat(args.get("seat")), reason)
        case "rounds":
            running.set_length(edit, running.read_rounds(args.get("rounds")))
        case "finale":
            own_phones = fields.read_flag(args.get("own_phones", False), "own_phones")
            running.make_finale(edit, args.get("size"), own_phones=own_phones)
        case kind if kind in STATES:
            entrant = edit.entrant(fields.read_name(args.get("guest"), "guest"))
            entrants.set_state(edit, entrant.number, kind)
        case _:
            raise Unknown(_("There is no such action."))


def _next(edit: Edit, args: Data) -> None:
    """A repeated `id` does nothing. With a `round`, a late press cannot start the one after it."""
    id_, paired = fields.read_token(args.get("id"), "id"), edit.book.rounds
    if id_ and any(each.paired.data["id"] == id_ for each in paired):
        return
    if _round(args) not in (None, len(paired) + 1):
        raise Stale(_("Too late: the heats have moved on."))
    rounds.start_next(edit, id_)


def _feature(edit: Edit, table: Table) -> None:
    if table.is_over:
        raise Illegal(_("That match has already ended."))
    with stages.changing(edit.stage.id) as change:
        if change.has_unfinished_match:
            change.refuse_if_busy()
        change.feature(stages.look(table.stage_id))
        change.stage.slate, change.stage.replay = "", None
    edit.is_changed = True


def _table_in_hand(edit: Edit, args: Data) -> Table:
    if _round(args) not in (None, len(edit.book.rounds)):
        raise Stale(_("Too late: the heats have moved on."))
    return _table(edit, args)


def _table(edit: Edit, args: Data) -> Table:
    return edit.table(fields.read_number(args.get("table"), "table"), _round(args))


def _round(args: Data) -> int | None:
    return None if args.get("round") is None else fields.read_number(args["round"], "round")
