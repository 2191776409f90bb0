"""The wall of scores. It is stored, since it stays behind a table until that has shown its cards.

It has `tables`, by match, and `page`, which turns every few seconds.
"""

from collections.abc import Mapping
from typing import Any

from games.contract import Data
from showrunner.engine.match import Match
from showrunner.heats.swiss.book import Book, Table
from showrunner.journal import Record

TOLD_MS = 5000
"""From a reveal until its table's phones have told the result."""
PAGE_MS = 5000


def now_showing(
    was: Data, book: Book, records: Mapping[int, Record | None], now: int
) -> dict[str, Any]:
    tables = {
        table.match_id: _tile(was.get("tables", {}).get(table.match_id), table, record.match, now)
        if (record := records[table.number])
        else {"is_over": table.is_over}
        for table in book.tables
    }
    is_over = all(tile["is_over"] for tile in tables.values())
    began = book.rounds[-1].paired.at_ms if book.rounds else now
    return {"tables": tables, "page": 0 if is_over else (now - began) // PAGE_MS}


def _tile(was: Data | None, table: Table, match: Match, now: int) -> dict[str, Any]:
    revealed = table.result.ended or (match.opened_at if match.phase == "result" else None)
    if match.outcome and not table.is_over:  # it ended after the book was read
        revealed = now
    is_paused = match.pause is not None
    if revealed is not None and now - revealed < TOLD_MS and not (was and was["is_over"]):
        return {**(was or {}), "is_over": False, "is_paused": is_paused}
    standing = match.game.commentary.standing(match.rules.view(match.state, "house"))
    return {**vars(standing), "is_over": table.is_over, "is_paused": is_paused}
