"""The trail as a file to take away."""

import json
from collections.abc import Iterator
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from showrunner import journal, stages
from showrunner.engine.timeline import Timeline
from showrunner.lib import spreadsheets
from showrunner.web.audit import cases, lines
from showrunner.web.downloads import attachment


@login_required
@require_safe
def match_json(request: HttpRequest, match_id: str) -> HttpResponse:
    return json_file(journal.export_match(match_id), f"match-{match_id}")


@login_required
@require_safe
def match_csv(request: HttpRequest, match_id: str) -> HttpResponse:
    sheet = spreadsheets.as_csv(_rows(cases.find_ended(match_id).timeline))
    return attachment(sheet, spreadsheets.CONTENT_TYPE, f"match-{match_id}.csv")


@login_required
@require_safe
def stage_json(request: HttpRequest, stage_id: str) -> HttpResponse:
    stages.look(stage_id)
    return json_file(journal.export(journal.stage_chain(stage_id)), f"stage-{stage_id}")


def json_file(export: dict[str, Any], name: str) -> HttpResponse:
    """In ASCII, so that no editor's choice of encoding can change a name."""
    return attachment(json.dumps(export, indent=1).encode(), "application/json", f"{name}.json")


def _rows(timeline: Timeline) -> Iterator[list[spreadsheets.Cell]]:
    undone = {"voided": gettext("Voided"), "taken_back": gettext("Taken back"), None: ""}
    yield [
        *(
            gettext("Entry"),
            gettext("Time (UTC)"),
            gettext("Turn"),
            gettext("Kind"),
            gettext("Seat"),
            gettext("Name"),
            gettext("Card"),
        ),
        *(
            gettext("Amount"),
            gettext("What happened"),
            gettext("Undone"),
            gettext("From"),
            gettext("Account"),
            gettext("Device"),
        ),
        *(gettext("Milliseconds left"), gettext("Hash")),
    ]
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
