"""A match's words and figures, worked out once for every screen, page and feed."""

from typing import Any

from games.contract import Data
from showrunner.engine import trail
from showrunner.engine.view import MatchView
from showrunner.lib import i18n
from showrunner.lib.i18n import say
from showrunner.tournaments.knockout.bracket import tie_title


def of(match: MatchView) -> dict[str, Any]:
    """In the language that is active."""
    words, table, names = match.game.commentary, match.table, i18n.in_sentences(match.names)
    return {
        "table": table,
        "heading": say(words.heading(table)),
        "headline": say(words.headline(table, names)),
        "ending": say(trail.ending(match.winner, match.ended, names)) if match.ended else "",
        "billed_as": billed_as(match.billing),
        "standing": words.standing(table),
        "series": words.series(table),
    }


def billed_as(billing: Data | None) -> str:
    """A tournament match's title, translated now. The stored one is in a single language."""
    billing = billing or {}
    return say(tie_title(billing["tie"])) if "tie" in billing else billing.get("title", "")
