"""A tournament as one of its stages sees it: for that stage's console, slates and API."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from games.contract import AnyGame, Names
from games.seats import Pair
from games.words import Words
from showrunner.journal import Damaged
from showrunner.lib.i18n import say
from showrunner.models import Stage
from showrunner.tournaments import loading
from showrunner.tournaments.knockout.book import Book
from showrunner.tournaments.knockout.bracket import Tie
from showrunner.tournaments.knockout.sheets import Sheet, sheets, tie_rows
from showrunner.tournaments.knockout.titles import FINAL
from showrunner.tournaments.models import Tournament


@dataclass(frozen=True)
class AnnouncedTie:
    """A tie with the game, names and photos that a screen needs to announce it."""

    tie: Tie
    game: AnyGame | None
    names: Names
    photos: Pair[str | None]


@dataclass(frozen=True)
class DamagedTournament:
    """Falsy, so screens treat it as no tournament. Only the console reads its `damage`."""

    tournament: Tournament
    damage: Words

    def __bool__(self) -> Literal[False]:
        return False


@dataclass(frozen=True)
class TournamentView:
    stage: Stage
    tournament: Tournament
    book: Book

    @staticmethod
    def of(stage: Stage) -> "TournamentView | DamagedTournament | None":
        """One query for a stage that is in no tournament, and four for one that is."""
        tournament = Tournament.objects.filter(postings__stage=stage).first()
        if tournament is None:
            return None
        try:
            return TournamentView(stage, tournament, loading.read(tournament))
        except Damaged as damage:
            return DamagedTournament(tournament, damage.message)

    @cached_property
    def present(self) -> AnnouncedTie | None:
        tie = self.book.bracket.on(self.stage.id)
        return self._announced(tie) if tie else None

    @property
    def last(self) -> Tie | None:
        """The tie that the stage's latest match was called for."""
        keys = (call["tie"] for call in self.book.calls if call["match"] == self.stage.match_id)
        return next(map(self.book.bracket.tie, keys), None)

    @cached_property
    def next(self) -> AnnouncedTie | None:
        """The tie that Next match would call."""
        queue = self.book.bracket.queue(self.stage.id) if self.book.is_drawn else []
        return self._announced(queue[0]) if queue else None

    @cached_property
    def coming(self) -> list[AnnouncedTie]:
        """The next three to announce, even if some wait for a result."""
        bracket = self.book.bracket
        here = bracket.on(self.stage.id)
        ties = [
            *([here] if here and here.state == "lobby" else []),
            *bracket.queue(self.stage.id),
            *(tie for tie in bracket.ties if tie.state == "waiting"),
        ]
        return [self._announced(tie) for tie in ties[:3]]

    @cached_property
    def sheets(self) -> list[Sheet]:
        return sheets(self.book.bracket)

    @property
    def sheet(self) -> Sheet:
        """The sheet that the Bracket slate shows. Page numbers wrap around."""
        return self.sheets[(self.stage.slate_page - 1) % len(self.sheets)]

    @property
    def page_to_cue(self) -> int:
        """The page after the one on air, or else the page that has the next match."""
        if self.stage.slate == "bracket":
            return self.sheet.number % len(self.sheets) + 1
        coming = (s for s in reversed(self.sheets) for each in self.coming[:1] if s.has(each.tie))
        return next(coming, self.sheets[-1]).number

    @property
    def is_champion_due(self) -> bool:
        """Whether to offer the Champion slate. The final's stage puts it before third place."""
        final = self.book.bracket.tie(FINAL)
        is_elsewhere = final.attempt and final.attempt.stage_id not in (None, self.stage.id)
        is_due = self.book.bracket.champion and self.stage.slate != "champion"
        return bool(is_due and not (is_elsewhere and self.next))

    def _announced(self, tie: Tie) -> AnnouncedTie:
        rows = tie_rows(tie)
        names = Pair(*(row.entrant.label if row.entrant else say(row.label) for row in rows))
        photos = Pair(*(row.entrant.photo_url if row.entrant else None for row in rows))
        return AnnouncedTie(tie, self.book.game(tie.round), names, photos)
