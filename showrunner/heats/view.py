"""The heats as the screens show them, with no result that its table has not yet told."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from games.contract import Data, Names
from games.seats import Pair
from showrunner.engine import samples
from showrunner.engine.view import MatchView
from showrunner.heats import loading
from showrunner.heats.models import Heats
from showrunner.heats.swiss.book import Book, Entrant, State, Table
from showrunner.journal import Damaged
from showrunner.models import Stage
from showrunner.tournaments import seeding

ON_A_SLATE = 24
ON_THE_WALL = 12
ON_THE_STRIP = 3
"""The lower third has room for only a few tables at a time."""


class Row(NamedTuple):
    place: int
    entrant: Entrant
    points: int
    opponents_points: int


class Own(NamedTuple):
    """What a guest's phone says of them."""

    place: int
    points: int
    state: State
    has_bye: bool
    is_finalist: bool
    has_played: bool
    can_sit_out: bool
    can_leave: bool
    """Or come back. It matters until the finale is made."""


@dataclass(frozen=True)
class Tile:
    table: Table
    names: Names
    shown: Data
    """From the wall: `red` and `blue`, which are the scores, `is_over` and `is_paused`."""


@dataclass(frozen=True, eq=False)
class HeatsView:
    heats: Heats
    book: Book

    @staticmethod
    def of(stage: Stage) -> "HeatsView | None":
        """No query for a stage with no heats. None too if their record is damaged."""
        return _view(stage.id, stage.heats_version) if stage.has_heats else None

    @staticmethod
    def told(heats: Heats) -> "HeatsView":
        book, tiles = loading.read(heats), heats.wall.get("tables", {})
        untold = (t for t in book.tables if not tiles.get(t.match_id, {}).get("is_over"))
        return HeatsView(heats, _without_results(book, tuple(t.match_id for t in untold)))

    @cached_property
    def sample(self) -> MatchView:
        """A match that is never stored or played, from which How to play takes the options."""
        return samples.unplayed(self.book.game, self.book.options)

    @cached_property
    def rows(self) -> list[Row]:
        return rows_of(self.book)

    @cached_property
    def tiles(self) -> list[Tile]:
        shown, entrants = self.heats.wall.get("tables", {}), self.book.entrants
        return [
            Tile(t, Pair(*(entrants[n].name for n in t.pair)), shown.get(t.match_id, {}))
            for t in self.book.tables
        ]

    @property
    def unfinished(self) -> list[Tile]:
        return [tile for tile in self.tiles if not tile.table.is_over]

    @property
    def paused(self) -> list[Tile]:
        return [tile for tile in self.unfinished if tile.shown.get("is_paused")]

    @property
    def finale_sizes(self) -> list[int]:
        return [size for size in seeding.SIZES if size <= len(self.book.contenders)]

    @property
    def absent_contenders(self) -> list[Entrant]:
        """Those who are sitting out, and would be in the largest finale."""
        best = self.book.contenders[: max(self.finale_sizes, default=0)]
        return [each for each in best if each.state == "sitting_out"]

    @cached_property
    def qualifying(self) -> list[int]:
        """The entrants who would be in the planned finale as things stand, or else the leader."""
        book = self.book
        return book.finalists or [e.number for e in book.contenders[: book.set_up["finale"] or 1]]

    @property
    def pages(self) -> int:
        """Of the Standings slate."""
        return max(1, -(-len(self.rows) // ON_A_SLATE))

    def page(self, number: int) -> list[Row]:
        """Page numbers wrap around."""
        first = (number - 1) % self.pages * ON_A_SLATE
        return self.rows[first : first + ON_A_SLATE]

    def wall(self, featured: str, most: int = ON_THE_WALL) -> list[Tile]:
        """The other tables, a page at a time."""
        others = [tile for tile in self.tiles if tile.table.stage_id != featured]
        first = self.heats.wall.get("page", 0) % max(1, -(-len(others) // most)) * most
        return others[first : first + most]

    def strip(self, featured: str) -> list[Tile]:
        return self.wall(featured, ON_THE_STRIP)

    @cached_property
    def own(self) -> dict[str | None, Own]:
        """By guest."""
        book = self.book
        bye = book.rounds[-1].bye if book.is_playing else None
        played = {number for each in book.meetings for number in (each.red, each.blue)}
        return {
            e.guest_id: Own(
                place,
                points,
                e.state,
                has_bye=e.number == bye,
                is_finalist=e.number in book.finalists,
                has_played=e.number in played,
                can_sit_out=book.has_rounds_to_come,
                can_leave=not book.finalists,
            )
            for place, e, points, _opponents in self.rows
        }


def rows_of(book: Book, *, with_forgotten: bool = False) -> list[Row]:
    """A guest whom the host removed is left out, though their results count for the others."""
    ranked = [(book.entrants[row.entrant], row) for row in book.standings]
    kept = [(entrant, row) for entrant, row in ranked if entrant.guest_id or with_forgotten]
    return [Row(n, e, row.points, row.opponents_points) for n, (e, row) in enumerate(kept, 1)]


@lru_cache(maxsize=8)
def _view(stage_id: str, version: int) -> HeatsView | None:
    heats = loading.open_on(stage_id)
    try:
        return HeatsView.told(heats) if heats else None
    except Damaged:
        return None


@lru_cache(maxsize=4)
def _without_results(book: Book, match_ids: tuple[str, ...]) -> Book:
    hidden = {
        id_: replace(book.results[id_], ended=None, winner="", reason="") for id_ in match_ids
    }
    return Book(book.entries, {**book.results, **hidden}, book.people)
