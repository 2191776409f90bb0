"""Blind Bet's records. A settled turn is public, with both its blind cards."""

from games.blind_bet.view import View
from games.records import Record, longest_run
from games.seats import Seat, other
from games.words import _


def biggest_pot(view: View, seat: Seat) -> int:
    return max((turn.pot for turn in view.history if turn.winner == seat), default=0)


def biggest_comeback(view: View, seat: Seat) -> int:
    """The most chips that a seat was behind by, if it ended ahead."""
    if view.seats[seat].chips <= view.seats[other(seat)].chips:
        return 0
    return max([0, *(turn.chips[other(seat)] - turn.chips[seat] for turn in view.history)])


def turns_in_a_row(view: View, seat: Seat) -> int:
    return longest_run([turn.winner for turn in view.history], seat)


RECORDS = (
    Record("pot", _("Biggest pot"), biggest_pot),
    Record("comeback", _("Biggest comeback, in chips"), biggest_comeback),
    Record("run", _("Most turns in a row"), turns_in_a_row),
)
