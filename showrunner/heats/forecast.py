"""When the night will end: the plan's guess, corrected by the rounds that have been timed."""

from itertools import pairwise

from showrunner.engine.setup import show_options
from showrunner.heats import planning
from showrunner.heats.swiss.book import Book
from showrunner.tournaments.knockout import forecast
from showrunner.tournaments.knockout.forecast import Timing


def finish(book: Book, now: int) -> int:
    """The end of the last round, and of the finale if one is planned."""
    game, chosen = book.game, show_options(book.game, book.options)
    playing = sum(each.state == "playing" for each in book.entrants)
    guess = planning.round_ms(game, chosen, max(1, playing // 2))
    starts = [each.paired.at_ms for each in book.rounds]
    # From one round's start to the next, since the host's talk between them counts too.
    timed = [Timing("", "", game.name, guess, began, ended) for began, ended in pairwise(starts)]
    pace = forecast.pace(game.name, timed)
    free = now
    if book.is_playing:
        free = max(starts[-1] + round(guess * pace), now + round(guess * forecast.LEAST_LEFT))
    to_come = (book.length - len(book.rounds)) * guess
    return free + round((to_come + planning.finale_ms(game, chosen, book.set_up["finale"])) * pace)


def slot_ends(book: Book) -> int | None:
    """If the host gave the minutes, which count from the heats' set-up."""
    minutes = book.set_up["minutes"]
    return book.entries[0].at_ms + minutes * 60_000 if minutes else None
