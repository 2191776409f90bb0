"""The trail as JSON and CSV downloads."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from games.words import _
from showrunner import journal, stages
from showrunner.engine.timeline import Timeline
from showrunner.lib import spreadsheets
from showrunner.lib.i18n import say
from showrunner.web.audit import lines, loading
from showrunner.web.downloads import attachment, json_file

HEADINGS = (
    *(_("Entry"), _("Time (UTC)"), _("Turn"), _("Kind"), _("Seat"), _("Name"), _("Card")),
    *(_("Amount"), _("What happened"), _("Undone"), _("From"), _("Account"), _("Device")),
    *(_("Milliseconds left"), _("Hash")),
)


@require_safe
def match_json(request: HttpRequest, match_id: str) -> HttpResponse:
    return json_file(journal.export_match(match_id), f"match-{match_id}")


@require_safe
def match_csv(request: HttpRequest, match_id: str) -> HttpResponse:
    sheet = spreadsheets.as_csv(_rows(loading.find_ended(match_id).timeline))
    return attachment(sheet, spreadsheets.CONTENT_TYPE, f"match-{match_id}.csv")


@require_safe
def stage_json(request: HttpRequest, stage_id: str) -> HttpResponse:
    stages.look(stage_id)
    return json_file(journal.export(journal.stage_chain(stage_id)), f"stage-{stage_id}")


def _rows(timeline: Timeline) -> Iterator[list[spreadsheets.Cell]]:
    undone = {"voided": gettext("Voided"), "taken_back": gettext("Taken back"), None: ""}
    yield [say(heading) for heading in HEADINGS]
    for beat in timeline.beats:
        told = lines.of_beat(timeline, beat, secrets=True)
        for entry, line in zip(beat.entries, told, strict=True):
            data, seat = entry.data, entry.data.get("seat")
            yield [
                *(entry.seq, entry.at, line.turn, entry.kind),
                *(seat, seat and beat.match.names[seat], data.get("card"), data.get("amount")),
                *(line.text, undone[line.undone], entry.actor, line.by, line.device),
                *(data.get("left_ms"), entry.hash),
            ]
