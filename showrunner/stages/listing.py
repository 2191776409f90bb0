"""Keeps each match's `Match` row in step with its journal."""

from typing import Any

from games.refusals import Illegal, Unknown
from games.seats import Pair
from games.words import _
from showrunner import models
from showrunner.engine.clock import to_datetime
from showrunner.engine.match import Match
from showrunner.engine.view import scores
from showrunner.lib import sql

_by_id = sql.Prepared(models.Match.objects.with_contestants().filter(id=sql.Param("id")))


def add(stage_id: str, match: Match, contestants: Pair[int | None], now: int) -> None:
    models.Match.objects.create(
        id=match.id,
        stage_id=stage_id,
        game=match.game.name,
        purpose=match.setup.purpose,
        created_at=to_datetime(now),
        **vars(match.names),
        **{f"{seat}_contestant_id": id_ for seat, id_ in contestants.items()},
    )


def follow(before: Match, match: Match, now: int) -> None:
    outcome = match.outcome
    changes: dict[str, Any] = {s: n for s, n in match.names.items() if n != before.names[s]}
    if match.started != before.started:
        changes["started_at"] = to_datetime(now)
    if _has_begun(match) and not _has_begun(before):
        _seal_results_under(match)
    if outcome != before.outcome:
        changes["ended_at"] = to_datetime(now) if outcome else None
        changes["winner"] = (outcome and outcome.winner) or ""
        changes["ended"] = outcome.reason if outcome else ""
        changes["turn_results"] = {q.id: q.result for q in match.questions if q.result and outcome}
        changes |= scores(match)
    if not changes:
        return
    if not before.outcome:
        sql.update(models.Match, {"id": match.id}, changes)
    elif not sql.update(models.Match, {"id": match.id, "sealed": False}, changes):
        raise Illegal(
            _(
                "This result stands: the next match has begun, the tournament has ruled on it, "
                "or the stage or the evening is closed."
            )
        )


def find(stage_id: str, match_id: str | None) -> models.Match:
    if match_id is None:
        raise Illegal(_("There is no match on this stage."))
    row = models.Match.objects.filter(id=match_id, stage=stage_id).first()
    if row is None:
        raise Unknown(_("There is no such match."))
    return row


def set_aside(row: models.Match, now: int) -> None:
    """A tournament treats such a match as abandoned if it has no winner, and can call it again."""
    row.ended, row.ended_at, row.sealed = row.SET_ASIDE, row.ended_at or to_datetime(now), True
    row.save(update_fields=["ended", "ended_at", "sealed"])


def row(match_id: str) -> models.Match:
    (found,) = _by_id(id=match_id)
    return found


def photos(row: models.Match) -> dict[str, str]:
    return {seat: each.photo for seat, each in row.contestants.items() if each and each.photo}


def _has_begun(match: Match) -> bool:
    """A match that is forfeited before its start counts as begun."""
    return match.started or bool(match.outcome and match.outcome.winner)


def _seal_results_under(match: Match) -> None:
    """Seal the results that a tournament match rests on, or refuse it if one has been voided.

    This UPDATE and a void's are both conditional, so if they race, only one succeeds.
    """
    for match_id, winner in sorted((match.setup.billing or {}).get("rests_on", {}).items()):
        if not models.Match.objects.filter(id=match_id, winner=winner).update(sealed=True):
            raise Illegal(_("A result that this match rests on was voided, so it cannot start."))
