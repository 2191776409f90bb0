"""Loads and replays the match of an audit page."""

from dataclasses import dataclass
from typing import Any

from django.utils import translation

from games.refusals import Illegal, Unknown
from games.words import _
from showrunner import journal, models
from showrunner.engine.timeline import Timeline
from showrunner.engine.view import view
from showrunner.evenings import results
from showrunner.web import captions


@dataclass(frozen=True)
class AuditedMatch:
    listed: models.Match
    timeline: Timeline

    def context(self) -> dict[str, Any]:
        """For each page's header. Templates never get the timeline, which holds secrets."""
        timeline = self.timeline
        match = view(timeline.match, "host")
        (result,) = results.of([self.listed])
        return {
            "listed": self.listed,
            "stage": self.listed.stage,
            "latest": match,
            "told": captions.of(match),
            "result": result,
            "receipt": timeline.beats[-1].entries[-1].hash if timeline.is_whole else None,
        }


def listing(match_id: str) -> models.Match:
    """The match's row. Also activates the language of its stage."""
    listed = results.matches().filter(id=match_id).first()
    if listed is None:
        raise Unknown(_("There is no such match."))
    translation.activate(listed.stage.language)
    return listed


def find(match_id: str) -> AuditedMatch:
    listed = listing(match_id)
    with journal.refusing_a_broken_record(match_id):
        return AuditedMatch(listed, Timeline.of(*journal.read_match(match_id)))


def find_ended(match_id: str) -> AuditedMatch:
    audited = find(match_id)
    if not audited.timeline.is_whole:
        raise Illegal(_("The audit export opens once the match has ended."))
    return audited
