"""Finding the match that a page is about."""

from dataclasses import dataclass
from typing import Any

from games.refusals import Illegal, Unknown
from games.words import _
from showrunner import journal, models
from showrunner.engine.timeline import Timeline
from showrunner.engine.view import view
from showrunner.evenings import results
from showrunner.web import access, captions


@dataclass(frozen=True)
class Case:
    listed: models.Match
    timeline: Timeline

    def context(self) -> dict[str, Any]:
        """What the head of each page says. Templates get views, and never the timeline."""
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
    """From here on the page speaks the language of the match's stage."""
    listed = results.matches().filter(id=match_id).first()
    if listed is None:
        raise Unknown(_("There is no such match."))
    access.speak(listed.stage)
    return listed


def find(match_id: str) -> Case:
    listed = listing(match_id)
    with journal.refusing_a_broken_record(match_id):
        return Case(listed, Timeline.of(*journal.read_match(match_id)))


def find_ended(match_id: str) -> Case:
    case = find(match_id)
    require_ended(case.timeline.is_whole)
    return case


def require_ended(has_ended: bool) -> None:
    if not has_ended:
        raise Illegal(_("The audit export opens once the match has ended."))
