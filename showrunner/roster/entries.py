"""What each row of a sheet gives, whether it starts ticked, and what is doubtful about it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from games.refusals import Malformed
from games.words import Words, _, joined
from showrunner.roster import margins, values
from showrunner.roster.columns import Columns
from showrunner.roster.sheet import MOST_COLUMNS, Row, quote

T = TypeVar("T")

_WIDE = _("It has more cells than the header, as if a name held a comma.")
_ODD = _("It may be a heading or a remark.")
_LOST = _("Letters seem to have been lost.")
_GARBLED = re.compile(r"\ufffd|\?\?|[ÃÂ][\x80-\xbf]")
_ABSENT = (
    r"declined|invited|wait(ing)?.?list(ed)?|cancell?ed|refunded|void(ed)?|rejected|withdr[ae]wn?"
    r"|no.show|not.(going|coming|attending|playing)|pending.approval|불참|대기자?|취소|기권"
)
_STATUS = re.compile(rf"(?:^|\(|- )({_ABSENT})\)?$", re.I)
_ASKS = re.compile(r"status|rsvp|^response$|attend(?!ee)|going|coming|playing|상태|참[석가]", re.I)
_ANSWER = re.compile(rf"^({_ABSENT}|no|n$|false|maybe|tentative|pending|waiting|아니.)\b", re.I)


@dataclass
class Entry:
    row: Row
    name: str = ""
    """Empty if the row has none that can be read."""
    on_air: str = ""
    seed: int | None = None
    is_ticked: bool = False
    is_absent: bool = False
    remarks: list[Words] = field(default_factory=list)

    def read(self, reader: Callable[[str], T], text: str, *columns: int | None) -> T | None:
        try:
            if faults := [fault for at, fault in self.row.faults.items() if at in columns]:
                raise Malformed(faults[0])
            return reader(text)
        except Malformed as refusal:
            cell = _("“%(text)s” is left out:", text=quote(text))
            self.remarks.append(joined(cell if self.name else _("Left out:"), refusal.message))
            return None


def of(
    rows: list[Row], header: Row | None, body: list[Row], layout: Columns, may_split: bool
) -> list[Entry]:
    """An entry for every row, so that the host can tick one that was taken for a title."""
    bare, body = margins.unlisted(body, layout.name_in)
    inside, apart = {row.number for row in body}, margins.apart(body, header)
    width = max(len(header.cells), max(layout.name) + 1) if header and may_split else MOST_COLUMNS
    found = [Entry(row) for row in rows]
    for entry in found:
        row, written = entry.row, layout.name_in(entry.row)
        name = values.without_address(bare.get(written, written))
        if (header and row.number == header.number) or not (name or row.number in inside):
            continue
        entry.name = entry.read(values.read_name, name, *layout.name) or ""
        if entry.name and not values.is_nothing(row[layout.on_air]):
            entry.on_air = entry.read(values.read_on_air, row[layout.on_air], layout.on_air) or ""
        if not entry.name or row.number not in inside:
            continue
        sign, is_wide = _absence(row, header, layout), any(row.cells[width:])
        is_odd = row in apart or margins.is_odd(name) or (bare and written not in bare)
        is_garbled = _GARBLED.search(name + entry.on_air)
        checks = ((sign, sign), (_WIDE, is_wide), (_ODD, is_odd), (_LOST, is_garbled))
        entry.remarks += [remark for remark, applies in checks if remark and applies]
        entry.is_ticked, entry.is_absent = not (sign or is_wide), bool(sign and not is_wide)
    return found


def _absence(row: Row, header: Row | None, layout: Columns) -> Words | None:
    """A plain "No" counts only below a heading that asks who is coming."""
    for at in row.filled:
        is_name = at in (*layout.name, layout.on_air)
        if is_name and at in row.marks:
            return row.marks[at]
        is_asked = header and not is_name and _ASKS.search(header[at])
        # In a name it counts only after the start, as in "Ana (cancelled)".
        if found := (_ANSWER if is_asked else _STATUS).search(row[at], 1 if is_name else 0):
            return _("Marked “%(text)s”.", text=found[1])
    return None
