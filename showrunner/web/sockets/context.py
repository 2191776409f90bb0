"""What a live screen's template is given. All of it comes from that role's own `Screen`."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.utils import timezone

from games import catalogue
from games.contract import Move, Names
from games.seats import Pair
from games.words import joined
from showrunner.background import health
from showrunner.engine import trail
from showrunner.engine.chain import Entry
from showrunner.engine.view import MatchView
from showrunner.lib import i18n
from showrunner.lib.i18n import say
from showrunner.rundown.view import RundownView
from showrunner.stages import Screen, notes, solvers
from showrunner.web import captions
from showrunner.web.sockets import presence

LIVE_LINES = 12


@dataclass(frozen=True)
class LiveLine:
    """One line of the live audit trail."""

    time: str
    by: str | None
    text: str


@dataclass(frozen=True)
class LabelledMove:
    move: Move
    label: str


def of(screen: Screen) -> dict[str, Any]:
    insert, replay = screen.insert, screen.replay
    match = _without_ending(insert) if insert else screen.match
    context = {
        "role": screen.role,
        "stage": screen.stage,
        "match": match,
        "is_replay": replay is not None,
        "lesson": screen.lesson,
        "audience": None if replay else screen.audience,
        "cover": screen.cover,
        "receipt": None if insert else screen.receipt,
        "odds": None if insert else screen.odds,
        "odds_story": {} if insert else screen.odds_story,
    }
    return context | (_match(screen, match) if match else {}) | _told(screen) | _host(screen)


def _told(screen: Screen) -> dict[str, Any]:
    """A lesson's or a reel's own headline. Its cards are face up from the deal."""
    told = screen.lesson.step if screen.lesson else screen.retold
    if told and screen.insert:
        return {"headline": say(told.headline), "is_face_up": True, "stakes": {}}
    return {"retold": say(told.headline)} if told else {}


def _without_ending(replay: MatchView) -> MatchView:
    """A replay shows the deciding turn itself, which the Winner slate would otherwise cover."""
    is_by_the_cards = replay.ended not in ("forfeit", "abandoned")
    return replace(replay, ended=None, winner=None, ruling=None) if is_by_the_cards else replay


def _match(screen: Screen, match: MatchView) -> dict[str, Any]:
    words, table, names = match.game.commentary, match.table, i18n.in_sentences(match.names)
    return {
        **captions.of(match),
        "prompter": _prompter(match, names) if screen.role == "host" else "",
        "stakes": captions.stakes(match),
        "story": lambda: words.story(table),
        "photos": screen.photos,
        "choices": {
            seat: [LabelledMove(move, say(words.label(table, seat, move))) for move in moves]
            for seat, moves in match.moves.items()
        },
    }


def _prompter(match: MatchView, names: Names) -> str:
    """The stakes are said once a turn, with its result."""
    said = match.game.commentary.prompter(match.table, names)
    stakes = captions.stakes(match) if match.phase == "result" else {}
    lines = [each.line.given(name=names[seat]) for seat, each in stakes.items() if each.line]
    return say(joined(said, *lines[:1]))


def _host(screen: Screen) -> dict[str, Any]:
    if screen.role != "host":
        return {}
    match = screen.match
    recent = reversed(screen.recent[-LIVE_LINES:])
    return {
        "trail": [_line(each, match.game.name, match.names) for each in recent if match],
        "damage": screen.damage,
        "show": RundownView(screen),
        "screens": presence.screens(screen.stage.id),
        "viewers": presence.viewers(screen.stage.id),
        "phones_over_http": presence.phones_over_http(screen.stage.id),
        "health": {"worker": health.worker_is_alive(), "solvers": solvers.are_working()},
    }


@i18n.cache_by_language
def _line(entry: Entry, game: str, names: Pair[str]) -> LiveLine:
    if entry.kind == "note":
        text = say(notes.tell(entry))
    else:
        title = captions.billed_as(entry.data.get("billing"))
        text = say(trail.tell(entry, catalogue()[game], i18n.in_sentences(names), billed_as=title))
    time = timezone.localtime(datetime.fromisoformat(entry.at)).strftime("%H:%M:%S")
    return LiveLine(time, entry.data.get("by"), text)
