"""The bracket laid out for a screen: two wings that meet in the middle, 16 entrants a sheet."""

from dataclasses import dataclass

from games.seats import Seat
from games.words import Words, _
from showrunner.tournaments.knockout.bracket import Awaited, Bracket, Entrant, Tie
from showrunner.tournaments.knockout.titles import FINAL, round_title

ROUNDS_A_SHEET = 4
ROUNDS_ON_THE_LAST = 3
"""When there are several sheets, the last has the quarter-finals onwards."""


@dataclass(frozen=True)
class TieRow:
    """One side of a tie."""

    seat: Seat
    entrant: Entrant | None
    label: Words
    """Shown when there is no entrant."""
    fate: str


@dataclass(frozen=True)
class Column:
    title: Words
    ties: list[Tie]


@dataclass(frozen=True)
class Sheet:
    number: int
    title: Words | None
    wings: list[list[Column]]
    """Left and right, each from its earliest round inwards."""
    centre: Tie
    third: Tie | None

    def has(self, tie: Tie) -> bool:
        ties = [each for wing in self.wings for column in wing for each in column.ties]
        return tie.key in (each.key for each in (*ties, self.centre, self.third) if each)


def sheets(bracket: Bracket) -> list[Sheet]:
    rounds = list(bracket.rounds.values())
    final, third = bracket.tie(FINAL), bracket.third_place_tie
    if len(rounds) <= ROUNDS_A_SHEET:
        return [Sheet(1, None, _wings(final, ROUNDS_A_SHEET), final, third)]
    roots = rounds[ROUNDS_A_SHEET - 1]
    section = _("Section %(n)s of %(count)s", count=len(roots))
    sections = [
        Sheet(number, section.given(n=number), _wings(root, ROUNDS_A_SHEET), root, None)
        for number, root in enumerate(roots, 1)
    ]
    wings = _wings(final, ROUNDS_ON_THE_LAST)
    return [*sections, Sheet(len(roots) + 1, _("The last eight"), wings, final, third)]


def tie_rows(tie: Tie) -> list[TieRow]:
    def row(seat: Seat) -> TieRow:
        side = tie.sides[seat]
        if isinstance(side, Awaited):
            return TieRow(seat, None, side.label, "awaited")
        if side is None:
            return TieRow(seat, None, _("Bye"), "bye")
        fate = "" if not tie.is_decided else "won" if side == tie.winner else "lost"
        return TieRow(seat, side, Words(""), fate)

    return [row("red"), row("blue")]


def _wings(centre: Tie, rounds: int) -> list[list[Column]]:
    wings = []
    for feeder in centre.feeders:
        columns: list[Column] = []
        ties = [feeder]
        while ties and len(columns) < rounds - 1:
            columns.insert(0, Column(round_title(ties[0].field), ties))
            ties = [earlier for tie in ties for earlier in tie.feeders]
        wings.append(columns)
    return wings
