"""The rows of an evening's `results.csv`, `brackets.csv`, `heats.csv` and `audience.csv`.

The first two give every contestant's two names. A released column keeps its place and its meaning.
"""

from collections.abc import Iterator
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext

from showrunner.heats.models import Heats
from showrunner.heats.swiss.book import Book as HeatsBook
from showrunner.heats.view import rows_of
from showrunner.lib import spreadsheets
from showrunner.lib.i18n import say
from showrunner.models import Match
from showrunner.tournaments.knockout.book import Book
from showrunner.tournaments.knockout.bracket import Entrant
from showrunner.tournaments.models import Tournament

Row = list[spreadsheets.Cell]


def result_headings() -> Row:
    """Grouped as the cells are in `result`, to be read beside them."""
    return [
        *(gettext("Number"), gettext("Started"), gettext("Ended"), gettext("Stage")),
        *(gettext("Tournament"), gettext("Round")),
        *(gettext("Game"), gettext("Red"), gettext("Blue"), gettext("Winner"), gettext("Remark")),
        *(gettext("Red's score"), gettext("Blue's score")),
        *(gettext("Match"), gettext("Receipt"), gettext("Audit export")),
        *(gettext("Red's full name"), gettext("Blue's full name"), gettext("Winner's full name")),
        *(gettext("Red's games"), gettext("Blue's games")),
    ]


def result(match: Match, number: int | None, export: tuple[str, str] | None) -> Row:
    """`export` is the receipt and the file. If a played match has none, its record is damaged."""
    booking, seat = getattr(match, "booking", None), match.winning_seat
    stage = match.stage.name if match.stage else None
    heat = say(match.pairing.title) if hasattr(match, "pairing") else None
    is_damaged = stage and not export and not match.is_set_aside
    return [
        *(number, _time(match.started_at), _time(match.ended_at), stage),
        *((booking.tournament.name, say(booking.tie_title)) if booking else (None, heat)),
        *(match.game_title, *match.names, seat and match.names[seat]),
        gettext("Damaged") if is_damaged else say(match.remark),
        *(match.red_score, match.blue_score),
        *(match.id if stage else None, *(export or (None, None))),
        *(*match.full_names, seat and match.full_names[seat]),
        *(match.red_games, match.blue_games),
    ]


def brackets(books: list[tuple[Tournament, Book]]) -> Iterator[Row]:
    """One row for each tie, including byes and walkovers, which have no match."""
    remarks = {
        "bye": gettext("Bye"),
        "walkover": gettext("Walkover"),
        "corrected": gettext("Corrected"),
    }
    yield [
        *(gettext("Tournament"), gettext("Round")),
        *(gettext("Red"), gettext("Blue"), gettext("Winner")),
        *(gettext("Remark"), gettext("Match")),
        *(gettext("Red on air"), gettext("Blue on air"), gettext("Winner on air")),
    ]
    for tournament, book in books:
        for tie in book.bracket.ties:
            sides = [s if isinstance(s, Entrant) else None for s in (*tie.sides, tie.winner)]
            yield [
                *(tournament.name, say(tie.title)),
                *(side.name if side else None for side in sides),
                remarks.get(tie.state) if tie.is_decided else gettext("Not decided"),
                tie.attempt.match_id if tie.attempt and tie.is_decided else None,
                *(side.label if side else None for side in sides),
            ]


def standings(books: list[tuple[Heats, HeatsBook]]) -> Iterator[Row]:
    yield [
        *(gettext("Stage"), gettext("Heats"), gettext("Place"), gettext("Name")),
        *(gettext("Points"), gettext("Opponents' points")),
    ]
    for heats, book in books:
        for place, entrant, *points in rows_of(book, with_forgotten=True):
            yield [heats.stage.name, heats.id, place, entrant.name, *points]


def audience_headings() -> Row:
    return [gettext("Stage"), gettext("Place"), gettext("Name"), gettext("Points")]


def _time(moment: datetime | None) -> str | None:
    return timezone.localtime(moment).isoformat(timespec="seconds") if moment else None
