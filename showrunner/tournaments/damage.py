"""A tournament whose own chain is damaged has no bracket, so it can only be set aside."""

from games.refusals import Illegal
from games.words import _
from showrunner import journal, stages
from showrunner.lib import db
from showrunner.models import Stage
from showrunner.stages.slates import needs_tournament
from showrunner.tournaments import loading
from showrunner.tournaments.models import Tournament


def to(tournament: Tournament) -> journal.Damaged | None:
    try:
        loading.read(tournament)
    except journal.Damaged as damage:
        return damage
    return None


def set_aside(tournament_id: str, caller: stages.Caller) -> None:
    """Close the tournament and free its stages, with a note on each. Its chain is not touched.

    A match that is being played goes on, unless it is part of a dry run.
    """
    with db.writing():
        tournament = loading.find(tournament_id, lock=True)
        damage = to(tournament)
        if damage is None:
            raise Illegal(_("That tournament's record is sound, so it cannot be set aside."))
        about = {"tournament": tournament.id, "name": tournament.name, "entry": damage.seq}
        posted = Stage.objects.filter(posting__tournament=tournament).select_related("match")
        for stage in posted.order_by("id"):
            if stage.match and stage.match.purpose == "practice" and not stage.match.ended:
                stages.submit(stage.id, caller, "abandon", {})
            with stages.changing(stage.id) as change:
                change.note(caller, "tournament_set_aside", about)
                if change.match and change.match.setup.purpose == "practice":
                    change.clear()
                if needs_tournament(change.stage.slate):
                    change.stage.slate = "" if change.has_unfinished_match else "standby"
        tournament.postings.all().delete()
        tournament.closed = True
        tournament.save()
