"""Pairing a round, as a weighted matching."""

import heapq
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from games.seats import Pair
from showrunner.heats.swiss.standings import Meeting, Standing

Edge = tuple[int, int]
"""Two places in the standings, the higher first. With an odd number, the last place is the bye."""
Costs = Mapping[Edge, int]

_REPEAT, _POINTS_APART, _BYE_POINT = 10**15, 10**9, 10**7
"""Each cost outweighs any sum of those after it, and then the distance between two places."""
_MOST_MATCHINGS = 1500
"""The look ahead gives up after this many, since latecomers can leave it nothing to find."""


def pair(
    playing: Sequence[Standing], meetings: Sequence[Meeting], rounds_after: int
) -> tuple[list[Pair[int]], int | None]:
    """The pairs, the leaders' first, and who has the bye. `playing` is best first."""
    costs, size = _costs(playing, meetings), len(playing) + len(playing) % 2
    fresh = {edge: cost for edge, cost in costs.items() if cost < _REPEAT}
    search = _Search(size)
    # The closest pairs now can force a repeat later, when nearly everyone is to meet everyone.
    lasting = (m for m in search.matchings(fresh) if search.lasts(fresh, m, rounds_after))
    chosen = next(lasting, None) or _cheapest(size, costs)
    assert chosen

    reds = Counter(each.red for each in meetings if each.blue is not None)
    pairs, bye = [], None
    for high, low in sorted(chosen):
        if low == len(playing):
            bye = playing[high].entrant
        else:
            both = playing[high].entrant, playing[low].entrant
            pairs.append(Pair(*sorted(both, key=lambda entrant: reds[entrant])))
    return pairs, bye


def _costs(playing: Sequence[Standing], meetings: Sequence[Meeting]) -> dict[Edge, int]:
    met = Counter(frozenset((each.red, each.blue)) for each in meetings)
    costs = {
        (high, low): _REPEAT * met[frozenset((one.entrant, other.entrant))]
        + _POINTS_APART * (one.points - other.points) ** 2
        + (low - high) ** 2
        for (high, one), (low, other) in combinations(enumerate(playing), 2)
    }
    if len(playing) % 2:
        byes = [met[frozenset((each.entrant, None))] for each in playing]
        for place, each in enumerate(playing):
            if byes[place] == min(byes):
                costs[place, len(playing)] = _BYE_POINT * each.points + (len(playing) - place) ** 2
    return costs


def _cheapest(size: int, costs: Costs) -> frozenset[Edge] | None:
    """None if those edges cannot pair everyone."""
    import rustworkx  # here, so that a server with no heats does not load it and NumPy

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    dearest = max(costs.values(), default=0)
    graph.add_edges_from([(*edge, dearest + 1 - cost) for edge, cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return frozenset((min(e), max(e)) for e in found) if 2 * len(found) == size else None


class _Search:
    def __init__(self, size: int) -> None:
        self._size, self._tries_left = size, _MOST_MATCHINGS

    def matchings(self, costs: Costs) -> Iterator[frozenset[Edge]]:
        """Cheapest first. Each later one is the cheapest without some edges of earlier ones."""
        heap: list[tuple[int, list[Edge], frozenset[Edge]]] = []
        bans, given = [frozenset[Edge]()], set[frozenset[Edge]]()
        tried = set(bans)
        while self._tries_left > 0:
            for banned in bans:
                self._tries_left -= 1
                allowed = {edge: cost for edge, cost in costs.items() if edge not in banned}
                if found := _cheapest(self._size, allowed):
                    heapq.heappush(heap, (sum(costs[e] for e in found), sorted(found), banned))
            if not heap:
                return
            _cost, edges, banned = heapq.heappop(heap)
            if (matching := frozenset(edges)) not in given:
                given.add(matching)
                yield matching
            bans = [each for edge in edges if (each := banned | {edge}) not in tried]
            tried.update(bans)

    def lasts(self, fresh: Costs, used: frozenset[Edge], rounds: int) -> bool:
        """Whether that many more rounds can be paired with no repeat, or as many as anyone has
        opponents left for."""
        left = {edge: cost for edge, cost in fresh.items() if edge not in used}
        unmet = Counter(place for edge in left for place in edge)
        fewest = min(unmet[place] for place in range(self._size))
        rounds = min(rounds, fewest)
        # Dirac: everyone can be paired while each has half of the others still to meet.
        if rounds == 0 or fewest - (rounds - 1) >= self._size / 2:
            return True
        return any(self.lasts(left, each, rounds - 1) for each in self.matchings(left))
