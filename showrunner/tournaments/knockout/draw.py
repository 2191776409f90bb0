"""The draw. Its shuffles are committed to at set-up, and opened when the host makes it."""

import math
from collections.abc import Callable, Mapping, Sequence

from games import catalogue
from games.contract import Data
from games.shuffle import Pool, Shuffle, commitment, shuffle
from showrunner.engine.chain import Entry, Event
from showrunner.engine.step import DEALER
from showrunner.tournaments.knockout.book import Book
from showrunner.tournaments.knockout.bracket import fields, place
from showrunner.tournaments.knockout.trail import KINDS


def commit(entrants: int, seeds: Callable[[], str]) -> list[Event]:
    """One shuffle of the entrants, and one draw of a game for each round.

    Every round's game is drawn now, so the host cannot get a new draw by changing a round's plan.
    """
    pools: dict[int | None, Pool] = {None: Pool(tuple(range(entrants)))}
    pools |= {field: Pool((), tuple(catalogue())) for field in fields(entrants)}
    events = []
    for field, pool in pools.items():
        seed = seeds()
        promise = commitment(shuffle(pool, seed), seed)
        data = {"round": field, "pool": list(pool.cards), "draw": list(pool.draw)}
        events.append(Event(DEALER, "shuffle", {**data, "commitment": promise}, seed))
    return events


def make(book: Book, seeds: Mapping[int, str]) -> Data:
    """The slots and each round's game, from the committed shuffles and their seeds."""
    of_entrants, *of_games = (_opened(entry, seeds[entry.seq]) for entry in book.shuffles)
    ranked = list(of_entrants.cards)
    if book.is_seeded:
        # The sort is stable, so the shuffle still orders equal seeds and those who have none.
        ranked.sort(key=lambda number: book.entrants[number].seed or math.inf)
    return {"slots": place(ranked), "games": [each.drawn for each in of_games]}


def first_fault(entries: Sequence[Entry], seeds: Mapping[int, str]) -> tuple[str, int] | None:
    """Why, and at which entry, an export's draws do not follow from what was committed to."""
    since = 0
    for index, entry in enumerate(entries):
        if entry.kind != "note" and entry.kind not in KINDS:
            return "no stage or tournament has such an entry", entry.seq
        try:
            if entry.kind == "set_up":
                since = index
            elif entry.kind == "shuffle":
                seed = seeds[entry.seq]
                if commitment(_opened(entry, seed), seed) != entry.data["commitment"]:
                    return "its seed does not give its commitment", entry.seq
            elif entry.kind == "drawn":
                book = Book(entries[since:index], {})
                is_everyone = book.shuffles[0].data["pool"] == list(range(len(book.entrants)))
                if not (is_everyone and make(book, seeds).items() <= entry.data.items()):
                    return "it is not the draw that was committed to", entry.seq
        except (LookupError, TypeError, ValueError):
            return "its data or its seed is not that of such an entry", entry.seq
    return None


def _opened(entry: Entry, seed: str) -> Shuffle:
    return shuffle(Pool(tuple(entry.data["pool"]), tuple(entry.data["draw"])), seed)
