"""What a tournament's own page shows. It takes the same few queries for 2 entrants or 128."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from games.contract import AnyGame
from games.words import Words
from showrunner.engine.chain import digest
from showrunner.engine.clock import to_datetime
from showrunner.lib import names, world
from showrunner.models import Stage
from showrunner.tournaments import loading
from showrunner.tournaments.knockout.book import Book
from showrunner.tournaments.knockout.bracket import Entrant
from showrunner.tournaments.knockout.plans import Plan
from showrunner.tournaments.knockout.sheets import sheets
from showrunner.tournaments.knockout.titles import round_title
from showrunner.tournaments.models import Tournament
from showrunner.tournaments.view import TournamentView


@dataclass(frozen=True)
class Finish:
    ms: int

    @property
    def at(self) -> datetime:
        return to_datetime(self.ms)

    @property
    def left(self) -> tuple[int, int]:
        """Hours and minutes."""
        return divmod(max(1, round((self.ms - world.now()) / 60_000)), 60)


@dataclass(frozen=True)
class Round:
    field: int
    title: Words
    plan: Plan
    game: AnyGame | None
    house_rules: list[Words]
    minutes: int


def expected_finish(tournament: Tournament, book: Book, stages: Sequence[Stage]) -> int | None:
    """None for a tournament that is over, or in a dry run."""
    if tournament.closed or tournament.is_dry_run or book.bracket.is_over:
        return None
    return book.finish(len(stages), world.now(), has_guests=has_guests(stages))


def has_guests(stages: Sequence[Stage]) -> bool:
    return any(stage.audience_open for stage in stages)


def of(tournament: Tournament) -> dict[str, Any]:
    book = loading.read(tournament)
    open_ = tournament.postings.filter(stage__closed=False)
    postings = list(open_.select_related("stage__match").order_by("stage__created_at"))
    stages = [posting.stage for posting in postings]
    finish = expected_finish(tournament, book, stages)
    lengths = book.lengths_ms(has_guests=has_guests(stages))
    ties = [tie for tie in book.bracket.ties if tie.state != "bye"]
    cues = [(p.stage.match_id, p.stage.slate, p.stage.slate_page) for p in postings]
    ends = [p.stage.match and p.stage.match.ended for p in postings]
    state = len(book.entries), book.entrants, book.attempts, cues, ends, world.now() // 60_000
    return {
        "tournament": tournament,
        "book": book,
        "stages": [
            (posting, TournamentView(posting.stage, tournament, book)) for posting in postings
        ],
        "alike": _alike(book.entrants),
        "sheets": sheets(book.bracket),
        "rounds": [_round(book, field, lengths[field]) for field in book.fields],
        "finish": finish and Finish(finish),
        "matches": len(ties),
        "decided": sum(tie.is_decided for tie in ties),
        # The page polls with this hash, and gets a 204 while it is unchanged.
        "seen": digest(repr(state))[:16],
    }


def _alike(entrants: list[Entrant]) -> list[list[Entrant]]:
    """The groups of entrants whom the screens give one name."""
    groups = defaultdict(list)
    for entrant in entrants:
        groups[names.key(entrant.label)].append(entrant)
    return [group for group in groups.values() if len(group) > 1]


def _round(book: Book, field: int, length_ms: float) -> Round:
    plan, game = book.plan(field), book.game(field)
    minutes = max(1, round(length_ms / 60_000))
    return Round(field, round_title(field), plan, game, plan.house_rule_names(game), minutes)
