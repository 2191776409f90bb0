"""Blind Bid's pairings."""

from functools import partial

from games.blind_bid import GAME
from games.blind_bid.habits import Choice, Habit, by_number, by_rank
from games.contract import LEVELS, Move
from tests.support.arena import RANDOM, Pairing, Player, bot


def always(name: str, habit: Habit) -> Player:
    return Player(
        name, lambda view, seat, moves, random: Move("play", card=habit(Choice.of(view, seat)))
    )


def one_more(choice: Choice) -> int:
    """The prize plus one, with the 1 thrown away on the top prize."""
    return round(choice.number) % 13 + 1


def under(name: str, player: Player, opponent: Player, **options: object) -> Pairing:
    return Pairing(player, Player(f"{opponent.name}, {name}", opponent.strategy), 0.5, options)


EASY, NORMAL, HARD = (bot(GAME, level) for level in LEVELS)

PAIRINGS = [
    Pairing(HARD, RANDOM, 0.80),
    Pairing(HARD, EASY, 0.68),
    Pairing(HARD, NORMAL, 0.57),
    Pairing(HARD, always("Bid the prize", by_number), 0.50),
    Pairing(HARD, always("Bid the prize plus one", partial(by_number, plus=1)), 0.50),
    Pairing(HARD, always("Bid the prize plus one, and 1 on the 13", one_more), 0.50),
    Pairing(HARD, always("Bid the pile's rank", by_rank), 0.50),
    under("9 cards", HARD, NORMAL, cards=9),
    under("minus cards", HARD, NORMAL, minus=True),
    under("blind prize", HARD, NORMAL, blind_prize=True),
    Pairing(NORMAL, EASY, 0.50),
    Pairing(EASY, RANDOM, 0.50),
]
