"""What the host's page of the heats shows, in the same few queries for any number of tables."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.seats import Pair, Seat
from games.words import Words
from showrunner.audience import scores
from showrunner.engine.view import view as match_view
from showrunner.heats import forecast, survey
from showrunner.heats.models import Heats
from showrunner.heats.swiss.book import MOST_ROUNDS, Book, Entrant, Table
from showrunner.heats.view import HeatsView, rows_of
from showrunner.journal import Record
from showrunner.lib import i18n, world
from showrunner.models import Stage
from showrunner.web.sockets import presence
from showrunner.web.tournaments.board import Finish

SLOW_SECONDS = 10
"""Somebody who has had the move for this long is shown as holding their table up."""


@dataclass(frozen=True)
class Line:
    """A table, and how its match is going if that is not over."""

    table: Table
    entrants: Pair[Entrant]
    heading: Words | None = None
    to_move: tuple[Seat, ...] = ()
    seconds: int = 0
    is_paused: bool = False
    is_damaged: bool = False

    @property
    def is_slow(self) -> bool:
        return self.seconds >= SLOW_SECONDS and not self.is_paused


def of(stage: Stage, heats: Heats, round_: object) -> dict[str, Any]:
    # The screens' own view, which is cached. `told` raises if there is none because of damage.
    view, now = HeatsView.of(stage) or HeatsView.told(heats), world.now()
    book = view.book
    shown = next(
        (r for r in book.rounds if r.number == round_), book.rounds[-1] if book.rounds else None
    )
    tables, gone = shown.tables if shown else (), _gone(stage, book)
    records = survey.records_of(stage.id, tuple(t for t in tables if not t.is_over))
    finish, slot = forecast.finish(book, now), forecast.slot_ends(book)
    return {
        "stage": stage,
        "heats": view,
        "book": book,
        "round": shown,
        "lines": [_line(book, table, records, now) for table in tables],
        "gone": gone,
        "standings": _standings(stage.id, book, gone, i18n.language()),
        "watching": len(scores.guests(stage)) - len(view.rows),
        "finish": None if book.finalists else Finish(finish),
        "minutes_over": slot and max(0, round((finish - slot) / 60_000)),
        "most_rounds": MOST_ROUNDS,
    }


@lru_cache(maxsize=4)
def _standings(stage_id: str, book: Book, gone: frozenset[int], language: str) -> SafeString:
    """Cached, since it is half of a page that is fetched every two seconds, and seldom changes."""
    context = {"stage_id": stage_id, "book": book, "rows": rows_of(book), "gone": gone}
    return SafeString(render_to_string("heats/page/standings.html", context))


def _line(book: Book, table: Table, records: dict[int, Record | None], now: int) -> Line:
    entrants = Pair(*(book.entrants[number] for number in table.pair))
    if (record := records.get(table.number)) is None:
        return Line(table, entrants, is_damaged=not table.is_over)
    match = match_view(record.match, "house")
    to_move = tuple(seat for seat, side in match.seats.items() if side.to_move)
    seconds = (now - match.opened_at) // 1000 if to_move else 0
    heading = match.game.commentary.heading(match.table)
    return Line(table, entrants, heading, to_move, seconds, match.pause is not None)


def _gone(stage: Stage, book: Book) -> frozenset[int]:
    """The entrants whose phone is neither at its table nor on the guests' page."""
    seated = {
        table.pair[seat]
        for table in book.tables
        for seat, _number in table.pair.items()
        if any(screen.role == seat for screen in presence.screens(table.stage_id))
    }
    with_phones = {guest.id for guest in scores.guests(stage) if guest.device}
    missing = with_phones - presence.guests(stage.id)
    return frozenset(each.number for each in book.entrants if each.guest_id in missing) - seated
