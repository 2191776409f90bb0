"""A contestant's tablet: the match from one seat, and the parts that a game may refine."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from games.seats import Seat, other
from games.terms import Hand
from showrunner.engine.view import MatchView, SeatView
from showrunner.lib import i18n
from showrunner.web.jinja import game_parts
from showrunner.web.jinja.graphics import card
from showrunner.web.sockets.context import LabelledMove


@dataclass(frozen=True)
class TabletSeat:
    seat: Seat
    name: str
    """Bidi-isolated, so that it can go in a sentence."""
    is_bot: bool
    is_ready: bool
    coins: int | None
    side: Any
    """This seat in the game's own view."""

    @staticmethod
    def at(seat: Seat, each: SeatView, table: Any) -> "TabletSeat":
        side = table.seats[seat]
        return TabletSeat(
            seat, i18n.isolated(each.name), bool(each.bot), each.ready, each.funds, side
        )


@pass_context
def seat_part(context: Context, part: str, seat: Seat) -> Markup:
    """A part of the tablet as `you` see it, across from `them`.

    A game refines `tablet/parts/PART.html` by having a `games/NAME/tablet/PART.html`.
    """
    match: MatchView = context["match"]
    is_private = context["stage"].privacy or match.role == "table"
    table = match.game.terms.masked(match.table, seat) if is_private else match.table
    values = {
        "you": TabletSeat.at(seat, match.seats[seat], table),
        "them": TabletSeat.at(other(seat), match.seats[other(seat)], table),
        "yours": context["choices"].get(seat, []),
        "hint_price": match.game.hint_terms.price,
        "is_private": is_private,
        "table": table,
    }
    names = f"games/{match.game.name}/tablet/{part}.html", f"tablet/parts/{part}.html"
    return game_parts.draw(context, names, values)


def card_move(match: MatchView, seat: Seat) -> str:
    """The move that `tablet/hand.html` sends: the card move on offer, or else the game's first."""
    names = [*(move.type for move in match.moves.get(seat, ())), *match.game.moves]
    return next((name for name in names if match.game.moves[name] == "card"), "")


def picks(
    hand: Hand, seat: Seat, choices: list[LabelledMove], way: str, secret: bool, hint: int | None
) -> SafeString:
    """The buttons of `tablet/hand.html`, cached because every frame has a dozen."""
    looks = {hint: "hinted", hand.picked: "played"}
    state = "disabled" if not choices else 'aria-pressed="false"' if way == "lock" else ""
    language = i18n.language()
    each = (_pick(n, seat, looks.get(n, ""), state, secret, language) for n in hand.cards)
    return mark_safe("".join(each))


@cache
def _pick(number: int, seat: Seat, look: str, state: str, secret: bool, language: str) -> str:
    """`language` is only there as part of the cache key."""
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
