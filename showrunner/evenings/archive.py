"""An evening's zip. It is made from the journal on each request, so it cannot be lost.

A damaged record's file is left out, and is named in `left-out.csv`.
"""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext

from showrunner import journal
from showrunner.engine.match import Match
from showrunner.engine.view import view
from showrunner.evenings import results
from showrunner.evenings.record import Evening
from showrunner.lib import spreadsheets
from showrunner.lib.i18n import say
from showrunner.models import Stage
from showrunner.tournaments import loading
from showrunner.tournaments.knockout.book import Book
from showrunner.tournaments.knockout.bracket import Entrant, Side
from showrunner.tournaments.models import Tournament

Row = list[spreadsheets.Cell]
Files = Iterator[tuple[str, bytes]]

_MATCHES_A_QUERY = 100
_LONGEST_PART = 24
"""Letters of a name in a file name. Two names fit every file system, at four bytes a letter."""


def name_of(evening: Evening) -> str:
    return f"showrunner-{timezone.localdate(evening.began)}-evening-{evening.number}.zip"


def pieces(evening: Evening) -> Iterator[bytes]:
    """The zip's bytes, a file at a time, with no query left open. A cut-off zip will not open."""
    spool = _Spool()
    closed = timezone.localtime(evening.closed).timetuple()[:6]
    with zipfile.ZipFile(spool, "w") as archive:
        for name, data in _Contents(evening):
            archive.writestr(zipfile.ZipInfo(name, closed), data, zipfile.ZIP_DEFLATED)
            yield spool.take()
    yield spool.take()


class _Spool(io.RawIOBase):
    """A buffer that cannot seek, so `zipfile` never rewrites bytes that have been sent."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def take(self) -> bytes:
        taken, self._written = bytes(self._written), bytearray()
        return taken


class _Contents:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._left_out: list[Row] = []

    def __iter__(self) -> Files:
        yield from self._matches()
        yield from self._tournaments()
        yield from self._stages()
        if self._left_out:
            headings: Row = [gettext("Audit export"), gettext("Name"), gettext("Reason")]
            yield "left-out.csv", spreadsheets.as_csv([headings, *self._left_out])

    def _matches(self) -> Files:
        rows = [_match_headings()]
        for number, result in enumerate(_results(self._evening.matches), 1):
            match = result.match
            file = f"matches/{number:03}-{_part(match.red)}-v-{_part(match.blue)}-{match.id}.json"
            names = gettext("%(red)s v %(blue)s") % {"red": match.red, "blue": match.blue}
            played, export = None, None
            if match.is_set_aside:
                self._left_out.append(
                    [file, names, gettext("Its record is damaged, and was set aside.")]
                )
            else:
                with self._or_left_out(file, names):
                    played, export = _played(match.id)
                    yield file, _json(export)
            where = (export["receipt"], file) if export else (None, None)
            rows.append([number, *_match_row(result, played), *where])
        yield "results.csv", spreadsheets.as_csv(rows)

    def _tournaments(self) -> Files:
        books = []
        for tournament in map(loading.find, self._evening.tournaments):
            file = f"tournaments/{_part(tournament.name)}-{tournament.id}.json"
            with self._or_left_out(file, tournament.name):
                books.append((tournament, loading.read(tournament)))
                yield file, _json(journal.export(tournament.chain))
        if books:
            yield "brackets.csv", spreadsheets.as_csv(_bracket_rows(books))

    def _stages(self) -> Files:
        for stage_id, length in self._evening.stages.items():
            file, chain = f"stages/{stage_id}.json", journal.stage_chain(stage_id)
            with self._or_left_out(file, Stage.objects.get(id=stage_id).name):
                entries, seeds = journal.read(chain, upto=length)
                if len(entries) < max(length, 1):
                    raise journal.Damaged(chain, len(entries) + 1)
                yield file, _json(journal.as_export(entries, seeds))

    @contextmanager
    def _or_left_out(self, file: str, name: str) -> Iterator[None]:
        try:
            yield
        except journal.Damaged as damage:
            self._left_out.append([file, name, say(damage.message)])


def _results(ids: list[str]) -> Iterator[results.Result]:
    for start in range(0, len(ids), _MATCHES_A_QUERY):
        some = ids[start : start + _MATCHES_A_QUERY]
        found = results.matches().in_bulk(some)
        yield from results.of(found[id_] for id_ in some)


def _played(match_id: str) -> tuple[Match, dict[str, Any]]:
    """A finished match as it ended, and its export."""
    entries, seeds = journal.read_match(match_id)
    match = journal.play_again(match_id, entries, seeds)
    if match.outcome is None:
        raise journal.Damaged(journal.match_chain(match_id), len(entries) + 1)
    return match, journal.as_export(entries, seeds)


def _match_headings() -> Row:
    """Grouped as the cells are in `_match_row`, to be read beside them."""
    return [
        *(gettext("Number"), gettext("Started"), gettext("Ended"), gettext("Stage")),
        *(gettext("Tournament"), gettext("Round")),
        *(gettext("Game"), gettext("Red"), gettext("Blue"), gettext("Winner"), gettext("Remark")),
        *(gettext("Red's score"), gettext("Blue's score"), gettext("Match")),
        *(gettext("Receipt"), gettext("Audit export")),
    ]


def _match_row(result: results.Result, played: Match | None) -> Row:
    """If `played` is None the row has only what the `Match` model holds, and no scores."""
    match, booking = result.match, result.booking
    scores: Iterable[spreadsheets.Cell] = (None, None)
    if played and match.started_at:
        scores = played.game.commentary.standing(view(played, "house").table)
    remark = say(result.remark) if played or match.is_set_aside else gettext("Damaged")
    return [
        *(_time(match.started_at), _time(match.ended_at), match.stage.name),
        *((booking.tournament.name, booking.title) if booking else (None, None)),
        *(match.game_title, match.red, match.blue, result.winner, remark),
        *(*scores, match.id),
    ]


def _bracket_rows(books: list[tuple[Tournament, Book]]) -> Iterator[Row]:
    """One row for each tie, including byes and walkovers, which have no match."""
    remarks = {
        "bye": gettext("Bye"),
        "walkover": gettext("Walkover"),
        "corrected": gettext("Corrected"),
    }
    yield [
        gettext("Tournament"),
        gettext("Round"),
        gettext("Red"),
        gettext("Blue"),
        gettext("Winner"),
        gettext("Remark"),
        gettext("Match"),
    ]
    for tournament, book in books:
        for tie in book.bracket.ties:
            yield [
                *(tournament.name, say(tie.title), *map(_name, (*tie.sides, tie.winner))),
                remarks.get(tie.state) if tie.is_decided else gettext("Not decided"),
                tie.attempt.match_id if tie.attempt and tie.is_decided else None,
            ]


def _name(side: Side) -> str | None:
    return side.name if isinstance(side, Entrant) else None


def _time(moment: datetime | None) -> str | None:
    return timezone.localtime(moment).isoformat(timespec="seconds") if moment else None


def _part(name: str) -> str:
    """Only letters and digits, so that no name can contain a path or a reserved character."""
    return "-".join(re.findall(r"[^\W_]+", name))[:_LONGEST_PART].rstrip("-") or "_"


def _json(export: dict[str, Any]) -> bytes:
    return json.dumps(export, indent=1).encode()
