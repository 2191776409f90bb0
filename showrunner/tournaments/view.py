"""A tournament as one of its stages sees it: for that stage's console, slates and API."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from games.contract import AnyGame, Names
from games.seats import Pair
from games.words import Words, _
from showrunner.journal import Damaged
from showrunner.lib.i18n import isolated, say
from showrunner.models import Stage, upload_url
from showrunner.tournaments import loading
from showrunner.tournaments.knockout.book import Book
from showrunner.tournaments.knockout.bracket import Entrant, Tie
from showrunner.tournaments.knockout.sheets import Sheet, sheets, tie_rows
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
        """One query for a stage that is in no tournament, and three for one that is."""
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

    @property
    def ruling(self) -> Words | None:
        """The host's ruling on the stage's latest match, if one replaces its result."""
        match self.last:
            case Tie(state="walkover", winner=Entrant(label=name)):
                return _("%(name)s goes through by walkover.", name=isolated(name))
            case Tie(state="corrected", winner=Entrant(label=name)):
                return _("That result is corrected: the winner is %(name)s.", name=isolated(name))
            case Tie(state="voided"):
                return _("That result is void, and the match will be played again.")
        return None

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
    def champion_photo(self) -> str | None:
        champion = self.book.bracket.champion
        return upload_url(self.stage.photos.get(champion.label)) if champion else None

    def _announced(self, tie: Tie) -> AnnouncedTie:
        names = Pair(*(e.entrant.label if e.entrant else say(e.label) for e in tie_rows(tie)))
        photos = Pair.of(lambda seat: upload_url(self.stage.photos.get(names[seat])))
        return AnnouncedTie(tie, self.book.game(tie.round), names, photos)
