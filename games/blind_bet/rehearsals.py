"""Fixed deals for Blind Bet."""

from collections.abc import Mapping
from typing import Any

from games.blind_bet.rules import upcoming
from games.blind_bet.state import BLIND_DECK, State
from games.contract import Data, Rehearsals, Sample
from games.deals import is_order_of, led_by, typed_cards
from games.refusals import Malformed
from games.seats import SEATS
from games.shuffle import Shuffle
from games.words import Words, _


def check(deal: Any, options: Data) -> Data:
    if not isinstance(deal, dict) or deal.keys() != {"opener", "decks"}:
        raise Malformed(_("A Blind Bet rehearsal has an opener and decks, and nothing else."))
    if deal["opener"] not in SEATS:
        raise Malformed(_("The opener must be red or blue."))
    decks = deal["decks"]
    if not (
        isinstance(decks, list)
        and len(decks) in (2, options["rounds"])
        and all(is_order_of(deck, BLIND_DECK) for deck in decks)
    ):
        raise Malformed(_("Each round needs a deck of 24 cards: 1 to 12, two of each."))
    return deal


def fix(state: State, deal: Data) -> Shuffle:
    turn = upcoming(state)
    if turn.is_decider:
        # The numbers in the order that the last round's deck first has them.
        numbers = tuple(dict.fromkeys(deal["decks"][state.options.rounds - 1]))
        return Shuffle(numbers[2 * (turn.turn - 1) :], None)
    deck = deal["decks"][turn.round - 1]
    return Shuffle(tuple(deck[len(turn.seen) :]), None if state.opener else deal["opener"])


def typed(fields: Mapping[str, str]) -> Any:
    first = typed_cards(fields["deck_1"])
    opener = fields["opener"].strip().lower() or "red"
    return {"opener": opener, "decks": [first, typed_cards(fields["deck_2"]) or first]}


def _sample(name: str, label: Words, script: Words, red: int, blue: int) -> Sample:
    decks = [led_by((red, blue), BLIND_DECK), led_by((), BLIND_DECK)]
    return Sample(name, label, script, lambda options: {"opener": "red", "decks": decks})


REHEARSALS = Rehearsals(
    check=check,
    fix=fix,
    fields={
        "opener": _("Who opens: red or blue"),
        "deck_1": _("Round 1: all 24 cards, Red's first"),
        "deck_2": _("Round 2, if it differs"),
    },
    typed=typed,
    samples=(
        _sample("tie", _("A tie"), _("Red bets, Blue calls, and both play the same card."), 7, 7),
        _sample("penalty", _("A fold penalty"), _("Red folds at once."), 12, 9),
        _sample(
            "bonus",
            _("A low-card bonus"),
            _("Red bets, Blue calls, and Red plays the 1 or the 2."),
            12,
            1,
        ),
        _sample(
            "all-in",
            _("An all-in"),
            _("Red goes all-in, Blue calls, and both play the 10."),
            4,
            3,
        ),
    ),
)
