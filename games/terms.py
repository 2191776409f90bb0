"""A game's own words, for the places where the server has to read or show them.

The defaults are those of Blind Bet and Blind Bid. Games written for 1.0.0 rely on them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from games.seats import Seat
from games.words import Words, _, signed

# The game's columns of the vMix feed. vMix reads them by position, so neither list may change.
TABLE_COLUMNS = ("round", "turn", "pot", "prize", "stake")
SEAT_COLUMNS = ("blind", "played", "locked", "hand", "bet", "games_won", "streak")


@dataclass(frozen=True)
class CardKind:
    """What the cards of one kind of `reveal` are called."""

    heading: Words
    """Of its column in the match report."""
    name: Words
    """In a sentence. `%(name)s` is the contestant at the reveal's `seat`."""
    caption: Words | None = None
    """Under the card when Stand in shows it to a contestant. By default the heading."""

    def tell(self, reveal: Mapping[str, Any], what: Words, to: Words | str) -> Words:
        """The trail's sentence, once the card may be named."""
        card = reveal["card"]
        return _("%(what)s, the %(card)s, is shown to %(to)s.", what=what, card=card, to=to)

    def cell(self, reveal: Mapping[str, Any]) -> tuple[str, Words | None]:
        """The report's text, and the label of a star to put before it."""
        return signed(reveal["card"]), None


class _Prize(CardKind):
    def tell(self, reveal: Mapping[str, Any], what: Words, to: Words | str) -> Words:
        return _(
            "%(prize)s, the %(card)s, worth %(value)s, is shown to %(to)s.",
            prize=_("The golden prize") if reveal.get("golden") else what,
            card=self._face(reveal),
            value=signed(reveal.get("value", reveal["card"])),
            to=to,
        )

    def cell(self, reveal: Mapping[str, Any]) -> tuple[str, Words | None]:
        face = self._face(reveal)
        return (f"{face} ×2", _("Golden prize")) if reveal.get("golden") else (face, None)

    def _face(self, reveal: Mapping[str, Any]) -> str:
        return signed(-reveal["card"] if reveal.get("value", 0) < 0 else reveal["card"])


_CARDS = {
    "prize": _Prize(_("Prize"), _("The prize")),
    "blind": CardKind(_("Blind"), _("%(name)s's blind card"), _("Opponent's blind card")),
    "played": CardKind(_("Picked"), _("%(name)s's picked card")),
}


class Hand(NamedTuple):
    cards: tuple[int, ...]
    picked: int | None
    """None until there is a pick, and while it is masked."""
    is_locked: bool


def _hand(view: Any, seat: Seat) -> Hand:
    side = view.seats[seat]
    return Hand(side.hand, side.played, getattr(side, "locked", False))


def _masked(view: Any, seat: Seat) -> Any:
    side = view.seats[seat]
    if getattr(side, "played", None) is None or getattr(view, "result", None):
        return view
    return replace(view, seats=view.seats.put(seat, replace(side, played=None)))


def _columns(view: Any) -> dict[str, Any]:
    columns = {key: getattr(view, key, None) for key in TABLE_COLUMNS}
    for seat, side in view.seats.items():
        columns |= {f"{seat}_{key}": vars(side).get(key) for key in SEAT_COLUMNS}
    return columns | {"prize": getattr(columns["prize"], "value", None)}


@dataclass(frozen=True)
class Terms:
    cards: Mapping[str, CardKind] = field(default_factory=lambda: _CARDS)
    """By the `what` of a reveal, in the order of the report's columns."""
    facts: Mapping[str, Literal["deal", "pick", "result"]] = field(
        default_factory=lambda: {"coin": "deal", "deal": "deal", "play": "pick", "result": "result"}
    )
    """The kinds of fact that belong to a deal, hold a secret `card`, or settle a turn."""
    has_secret_moves: bool = True
    """Whether the `card` of every move is secret, and not only that of a `pick`."""
    hand: Callable[[Any, Seat], Hand] = _hand
    """What `tablet/hand.html` draws."""
    masked: Callable[[Any, Seat], Any] = _masked
    """The view with that seat's own secret pick taken out, for privacy mode."""
    columns: Callable[[Any], Mapping[str, Any]] = _columns
    """The view's values for the vMix feed."""
    mover_field: str = "to_act"
    """The view's field for the seat to move. The API clears it when the match has ended."""
    result_clock: str = "result_seconds"
    """The option that times a result. Dry runs and demonstrations shorten it."""

    def card(self, what: str) -> CardKind:
        return self.cards.get(what) or CardKind(Words(what), _("A card"))


@dataclass(frozen=True)
class HintTerms:
    """Stored matches are played again with `currency` and `price`, so those may never change."""

    currency: str = "coins"
    """The option that gives each seat its funds, and their key in a hint's entry."""
    price: int = 20
    too_late: Words = _("A hint comes before your bid.")
    already_given: Words = _("There is one hint for each prize.")
    too_dear: Words = _("A hint costs %(n)s coins, and you have too few.")
    bought: Words = _("%(name)s buys a hint for %(price)s coins.")
    offer: Words = _("Costs %(price)s · Coins: %(funds)s")
    balance: Words = _("Coins: %(funds)s")
