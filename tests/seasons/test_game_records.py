"""What each game counts as a record."""

from games import blind_bet, blind_bid
from tests.games.blind_bet import tables as bet
from tests.games.blind_bid import tables as bid


def figures(game, table):
    view = table.view("house")
    return {r.name: (r.measure(view, "red"), r.measure(view, "blue")) for r in game.GAME.records}


def test_blind_bet():
    table = bet.dealt(3, 9, 9, 3, 8, 2)
    for number, amount in enumerate((3, 1, 5)):  # Blue takes 8, and then Red 4 and 12
        if number:
            table.next()
        bet.wager(table, amount, "call")
        bet.pick(table, red=5 + number, blue=5 + number)
    assert figures(blind_bet, table) == {"pot": (12, 8), "comeback": (8, 0), "run": (2, 1)}


def test_blind_bid_takes_the_best_game_and_a_carried_pile():
    table = bid.dealt(games=2, best_of=3)
    bid.play(table, *bid.RED_WINS)  # Blue takes the 1, and Red the other 44
    bid.play(table, (1, 1), (2, 2), (3, 3), (4, 5), (9, 4))
    assert figures(blind_bid, table) == {"pile": (9, 10), "score": (44, 10), "run": (8, 1)}
