"""Blind Bid's records."""

from collections import Counter

from games.blind_bid.view import View
from games.records import Record, longest_run
from games.seats import Seat
from games.words import _


def biggest_pile(view: View, seat: Seat) -> int:
    return max([0, *(each.worth for each in view.history if each.winner == seat)])


def highest_score(view: View, seat: Seat) -> int:
    """In one game, from prizes alone: points that the host adjusted are no feat."""
    scores: Counter[int] = Counter()
    for each in view.history:
        if each.winner == seat:
            scores[each.game_no] += each.worth
    return max([0, *scores.values()])


def rounds_in_a_row(view: View, seat: Seat) -> int:
    return longest_run([each.winner for each in view.history], seat)


RECORDS = (
    Record("pile", _("Biggest pile"), biggest_pile),
    Record("score", _("Highest score"), highest_score),
    Record("run", _("Most rounds in a row"), rounds_in_a_row),
)
