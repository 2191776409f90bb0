"""The draw that parts those who are level. It is sealed at set-up, and opened with round 1."""

from collections.abc import Mapping, Sequence

from games.shuffle import Pool, commitment, shuffle
from showrunner.engine.chain import Entry, Event
from showrunner.engine.replay import BAD_DATA_ERRORS
from showrunner.engine.step import DEALER
from showrunner.heats.swiss.book import MOST
from showrunner.heats.swiss.trail import KINDS

_POOL = Pool(tuple(range(MOST)))
"""Every number, so that a latecomer's place in it is drawn too."""


def commit(seed: str) -> Event:
    promise = commitment(shuffle(_POOL, seed), seed)
    return Event(
        DEALER, "shuffle", {"pool": [*_POOL.cards], "draw": [], "commitment": promise}, seed
    )


def order(seed: str) -> list[int]:
    return list(shuffle(_POOL, seed).cards)


def first_fault(entries: Sequence[Entry], seeds: Mapping[int, str]) -> tuple[str, int] | None:
    """Why, and at which entry, an export of heats does not hold."""
    seed = ""
    for entry in entries:
        data = entry.data
        try:
            if entry.kind not in KINDS:
                return "no heats have such an entry", entry.seq
            if entry.kind == "shuffle":
                if seed or data != commit(seeds[entry.seq]).data:
                    return "its seed does not give its commitment", entry.seq
                seed = seeds[entry.seq]
            elif entry.kind == "drawn" and not (seed and data["order"] == order(seed)):
                return "it is not the draw that was committed to", entry.seq
            elif entry.kind == "paired":
                seated = [data["bye"], *(n for table in data["tables"] for n in table["pair"])]
                if len(set(seated)) < len(seated):
                    return "it gives an entrant two places in one round", entry.seq
        except BAD_DATA_ERRORS:
            return "its data or its seed is not that of such an entry", entry.seq
    return None
