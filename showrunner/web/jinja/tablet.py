"""A contestant's tablet: the match from one seat, and the parts that a game may refine."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from games.seats import Seat, other
from showrunner.engine.match import HINT_PRICE
from showrunner.engine.view import MatchView, SeatView
from showrunner.lib import i18n
from showrunner.web.jinja import game_parts
from showrunner.web.jinja.graphics import card
from showrunner.web.sockets.context import Choice


@dataclass(frozen=True)
class Sitter:
    seat: Seat
    name: str
    """As it can stand in a sentence."""
    is_bot: bool
    is_ready: bool
    coins: int | None
    side: Any
    """This seat in the game's own view."""

    @staticmethod
    def at(seat: Seat, each: SeatView, table: Any) -> "Sitter":
        side = table.seats[seat]
        return Sitter(seat, i18n.isolated(each.name), bool(each.bot), each.ready, each.coins, side)


@pass_context
def seat_part(context: Context, part: str, seat: Seat) -> Markup:
    """A part of the tablet as `you` see it, across from `them`.

    A game refines `tablet/parts/PART.html` by having a `games/NAME/tablet/PART.html`.
    """
    match: MatchView = context["match"]
    is_private = context["stage"].privacy or match.role == "table"
    table = _without_pick(match.table, seat) if is_private else match.table
    values = {
        "you": Sitter.at(seat, match.seats[seat], table),
        "them": Sitter.at(other(seat), match.seats[other(seat)], table),
        "yours": context["choices"].get(seat, []),
        "hint_price": HINT_PRICE,
        "is_private": is_private,
        "table": table,
    }
    names = f"games/{match.game.name}/tablet/{part}.html", f"tablet/parts/{part}.html"
    return game_parts.draw(context, names, values)


def picks(
    you: Sitter, choices: list[Choice], way: str, secret: bool, hint: int | None
) -> SafeString:
    """The buttons of `tablet/hand.html`, which are too many to draw anew for every frame."""
    looks = {hint: "hinted", you.side.played: "played"}
    state = "disabled" if not choices else 'aria-pressed="false"' if way == "lock" else ""
    language = i18n.language()
    each = (_pick(n, you.seat, looks.get(n, ""), state, secret, language) for n in you.side.hand)
    return mark_safe("".join(each))


@cache
def _pick(number: int, seat: Seat, look: str, state: str, secret: bool, language: str) -> str:
    """`language` only keeps the cache's translations apart."""
    return format_html(
        '<button type="button" class="pick {}" value="{}" {}><span aria-hidden="true">{}</span>'
        '<span class="sr-only told">{}</span>{}</button>',
        look,
        number,
        mark_safe(state),
        card(number, seat),
        gettext("Card %(number)s") % {"number": number},
        format_html('<span class="sr-only untold">{}</span>', gettext("Hidden card"))
        if secret
        else "",
    )


def _without_pick(table: Any, seat: Seat) -> Any:
    """The table with the seat's own pick face down, for as long as it is a secret."""
    side = table.seats[seat]
    if getattr(side, "played", None) is None or getattr(table, "result", None):
        return table
    return replace(table, seats=table.seats.put(seat, replace(side, played=None)))
