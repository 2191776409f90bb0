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
from showrunner.stages import screens
from showrunner.web import captions


@dataclass(frozen=True)
class AuditedMatch:
    listed: models.Match
    stage: models.Stage
    timeline: Timeline

    def context(self) -> dict[str, Any]:
        """For each page's header. Templates never get the timeline, which holds secrets."""
        timeline = self.timeline
        played = screens.named(view(timeline.match, "host"), self.listed)
        match = screens.as_it_stands(played, self.listed)
        return {
            "listed": self.listed,
            "stage": self.stage,
            "latest": match,
            "told": captions.of(match),
            "as_played": captions.of(played)["ending"],
            "recorded_names": timeline.match.names,
            "receipt": timeline.beats[-1].entries[-1].hash if timeline.is_whole else None,
        }


def listing(match_id: str) -> tuple[models.Match, models.Stage]:
    """The match's row and its stage. Also activates that stage's language."""
    listed = results.matches().filter(id=match_id).first()
    if listed is None or listed.stage is None:
        raise Unknown(_("There is no such match."))
    translation.activate(listed.stage.language)
    return listed, listed.stage


def find(match_id: str) -> AuditedMatch:
    listed, stage = listing(match_id)
    with journal.refusing_a_broken_record(match_id):
        return AuditedMatch(listed, stage, Timeline.of(*journal.read_match(match_id)))


def find_ended(match_id: str) -> AuditedMatch:
    audited = find(match_id)
    if not audited.timeline.is_whole:
        raise Illegal(_("The audit export opens once the match has ended."))
    return audited
