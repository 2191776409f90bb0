"""Read-only, on the broadcast link. All that it shows of a match is from `broadcast`'s screen."""

from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe

from games.refusals import Unknown
from games.seats import SEATS, Seat, other
from games.words import Words, _
from showrunner import stages
from showrunner.engine.view import MatchView
from showrunner.lib.i18n import in_sentences
from showrunner.models import Contestant, Match, Matches
from showrunner.stages import listing
from showrunner.web import access
from showrunner.web.sockets import frames, presence


@dataclass(frozen=True)
class Profile:
    notes: str
    record: list[Words]
    habits: list[Words]


@login_not_required
@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    screen = _live(key)
    return render(request, "commentator/page.html", frames.page_context(screen) | _story(screen))


@login_not_required
@require_safe
def frame(request: HttpRequest, key: str) -> HttpResponse:
    screen = _live(key)
    _report(request, screen)
    drawn = frames.Frame(screen, "commentator/live.html", **_story(screen))
    return HttpResponse(drawn.message(None), "application/json")


def _report(request: HttpRequest, screen: stages.Screen) -> None:
    """Lists the page in Pre-flight."""
    if browser_id := presence.browser_id_in(request.GET):
        connected = presence.Connected(
            stage=screen.stage.id,
            role="commentator",
            id=f"commentator-{browser_id}",
            browser_id=browser_id,
            browser=access.browser_of(request.headers.get("User-Agent", "")),
            address=access.address_of(request),
        )
        presence.report_alone(connected)


def _live(key: str) -> stages.Screen:
    """It stays on the match, whatever the overlay shows."""
    watcher = access.overlay(key)
    if watcher.role != "broadcast":
        raise Unknown(_("The commentator's page needs the broadcast link."))
    translation.activate(watcher.stage.language)
    screen = stages.screen_for(stages.moment_of(watcher.stage), "broadcast")
    stage = copy(screen.stage)
    stage.replay, stage.slate = None, ""
    return replace(screen, stage=stage)


def _story(screen: stages.Screen) -> dict[str, Any]:
    if (match := screen.match) is None:
        return {}
    people = listing.row(match.id).contestants
    return {
        "turns": match.game.story.turns(match.table, in_sentences(match.names)),
        "profiles": {s: _profile(match, s, people[s], people[other(s)]) for s in SEATS},
    }


def _profile(
    match: MatchView, seat: Seat, person: Contestant | None, opponent: Contestant | None
) -> Profile:
    habits = match.game.story.habits(match.table, seat)
    if person is None:
        return Profile("", [], habits)
    # Without this match, whose row has its result before the overlay does.
    earlier = Match.objects.played_by(person).filter(purpose="match").exclude(id=match.id)
    record = [_won_and_lost(_("Earlier matches: won %(won)s, lost %(lost)s"), earlier, person)]
    if opponent:
        met = earlier.played_by(opponent)
        record.append(_won_and_lost(_("Head to head: won %(won)s, lost %(lost)s"), met, person))
    return Profile(person.notes, record, habits)


def _won_and_lost(line: Words, matches: Matches, person: Contestant) -> Words:
    winners = [getattr(m, f"{m.winning_seat}_contestant_id") for m in matches if m.winning_seat]
    won = winners.count(person.id)
    return line.given(won=won, lost=len(winners) - won)
