"""Ending a table's match early, and correcting its winner. Each is in the heats' chain."""

from games.refusals import Illegal
from games.seats import Seat
from games.words import _
from showrunner import stages
from showrunner.heats.editing import Edit
from showrunner.heats.swiss.book import Table
from showrunner.models import Match


def forfeit(edit: Edit, table: Table, seat: Seat, reason: str = "") -> None:
    if _end(edit, table, "forfeit", seat=seat, reason=reason):
        edit.record("forfeited", **_about(table), entrant=table.pair[seat], reason=reason)


def abandon(edit: Edit, table: Table, reason: str = "") -> None:
    """Neither gets a point."""
    if _end(edit, table, "abandon", reason=reason):
        edit.record("abandoned", **_about(table), reason=reason)


def correct(edit: Edit, table: Table, winner: Seat, reason: str = "") -> None:
    """Rounds that have been paired since stay as they are."""
    if edit.book.finalists:
        raise Illegal(_("The finale rests on these results, so they stand."))
    if not table.is_over:
        raise Illegal(_("That match has no winner to correct."))
    if table.result.winner == winner:
        raise Illegal(_("That is already the winner."))
    ruling = {"ruling": "corrected", "ruled_winner": winner, "sealed": True}
    Match.objects.filter(id=table.match_id).update(**ruling)
    with stages.changing(table.stage_id) as change:
        change.touch()
    edit.record("corrected", **_about(table), entrant=table.pair[winner], reason=reason)


def _end(edit: Edit, table: Table, type_: str, **args: str) -> bool:
    """False if a clock that was due has ended the match first."""
    if table.is_over:
        raise Illegal(_("That match has already ended."))
    with stages.changing(table.stage_id) as change:
        if is_in_play := change.has_unfinished_match:
            change.do(edit.host, type_, **args)
    edit.reload()
    return is_in_play


def _about(table: Table) -> dict[str, object]:
    return {"round": table.round, "table": table.number, "match": table.match_id}
