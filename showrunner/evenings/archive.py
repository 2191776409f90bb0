"""An evening's zip. It is made from the journal on each request, so it cannot be lost.

A damaged record's file is left out, and is named in `left-out.csv`.
"""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext

from showrunner import journal
from showrunner.evenings import results, tables
from showrunner.evenings.record import Evening
from showrunner.evenings.tables import Row
from showrunner.heats import loading as heats_loading
from showrunner.lib import spreadsheets
from showrunner.lib.i18n import say
from showrunner.models import Match, Stage
from showrunner.tournaments import loading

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
        yield from self._heats()
        yield from self._stages()
        if guests := self._evening.audience:
            yield "audience.csv", spreadsheets.as_csv([tables.audience_headings(), *guests])
        if self._left_out:
            headings: Row = [gettext("Audit export"), gettext("Name"), gettext("Reason")]
            yield "left-out.csv", spreadsheets.as_csv([headings, *self._left_out])

    def _matches(self) -> Files:
        rows = []
        for number, match in enumerate(_in_order(self._evening.matches), 1):
            file = f"matches/{number:03}-{_part(match.red)}-v-{_part(match.blue)}-{match.id}.json"
            names = gettext("%(red)s v %(blue)s") % {"red": match.red, "blue": match.blue}
            where = None
            if match.is_set_aside:
                self._left_out.append(
                    [file, names, gettext("Its record is damaged, and was set aside.")]
                )
            else:
                with self._or_left_out(file, names):
                    export = _export(match.id)
                    where = export["receipt"], file
                    yield file, _json(export)
            rows.append((match.created_at, tables.result(match, number, where)))
        uncalled = results.matches().filter(
            stage=None, purpose="match", booking__tournament__in=self._evening.tournaments
        )
        rows += [(match.created_at, tables.result(match, None, None)) for match in uncalled]
        in_order = (row for _when, row in sorted(rows, key=itemgetter(0)))
        yield "results.csv", spreadsheets.as_csv([tables.result_headings(), *in_order])

    def _tournaments(self) -> Files:
        books = []
        for tournament in map(loading.find, self._evening.tournaments):
            file = f"tournaments/{_part(tournament.name)}-{tournament.id}.json"
            with self._or_left_out(file, tournament.name):
                books.append((tournament, loading.read(tournament)))
                yield file, _json(journal.export(tournament.chain))
        if books:
            yield "brackets.csv", spreadsheets.as_csv(tables.brackets(books))

    def _heats(self) -> Files:
        books = []
        for each in map(heats_loading.find, self._evening.heats):
            file = f"heats/{each.id}.json"
            with self._or_left_out(file, gettext("Heats")):
                books.append((each, heats_loading.read(each)))
                yield file, _json(journal.export(each.chain))
        if books:
            yield "heats.csv", spreadsheets.as_csv(tables.standings(books))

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


def _in_order(ids: list[str]) -> Iterator[Match]:
    for start in range(0, len(ids), _MATCHES_A_QUERY):
        some = ids[start : start + _MATCHES_A_QUERY]
        found = results.matches().in_bulk(some)
        yield from (found[id_] for id_ in some)


def _export(match_id: str) -> dict[str, Any]:
    """A finished match's export, once it has been seen to replay to its end."""
    entries, seeds = journal.read_match(match_id)
    if journal.play_again(match_id, entries, seeds).outcome is None:
        raise journal.Damaged(journal.match_chain(match_id), len(entries) + 1)
    return journal.as_export(entries, seeds)


def _part(name: str) -> str:
    """Only letters and digits, so that no name can contain a path or a reserved character."""
    return "-".join(re.findall(r"[^\W_]+", name))[:_LONGEST_PART].rstrip("-") or "_"


def _json(export: dict[str, Any]) -> bytes:
    return json.dumps(export, indent=1).encode()
