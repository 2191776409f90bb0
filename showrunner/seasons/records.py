"""Records, such as a game's biggest win: measuring ended matches, and finding who holds each."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import F

from games import catalogue
from games.contract import AnyGame
from games.seats import SEATS
from games.words import Words
from showrunner import journal, stages
from showrunner.lib import db
from showrunner.models import Match, Matches
from showrunner.seasons import results
from showrunner.seasons.models import MatchFigures
from showrunner.seasons.standings import Result

Figures = dict[str, tuple[str, dict[str, list[int]]]]
"""By match: its game, and its `MatchFigures.by_record`."""


@dataclass(frozen=True)
class Feat:
    game: AnyGame
    label: Words
    figure: int
    person: int
    opponent: int
    evening: int


def unmeasured() -> Matches:
    """Every ended match that could hold a record, and has no figures for its present ending."""
    games = [name for name, game in catalogue().items() if game.records]
    current = MatchFigures.objects.filter(ended_at=F("match__ended_at")).values("match")
    return _standing_as_played().filter(game__in=games).exclude(id__in=current)


def measure(row: Match) -> None:
    """If the match is voided meanwhile, `row.ended_at` marks these figures as out of date."""
    assert row.stage
    assert row.ended_at
    try:
        # A stage's latest match is usually in memory, and need not be played again.
        held = stages.moment_of(row.stage).record if row.stage.match_id == row.id else None
        match = held.match if held else journal.match_at(row.id)
    except journal.Damaged:
        by_record = {}
    else:
        view = match.rules.view(match.state, "house")
        by_record = {r.name: [r.measure(view, seat) for seat in SEATS] for r in match.game.records}
    with db.writing():
        MatchFigures.objects.update_or_create(
            {"ended_at": row.ended_at, "by_record": by_record}, match_id=row.id
        )


def figures() -> Figures:
    current = _standing_as_played().filter(figures__ended_at=F("ended_at"))
    rows = current.values_list("id", "game", "figures__by_record")
    return {id_: (game, by_record) for id_, game, by_record in rows}


def best(among: Iterable[Result], measured: Figures, person: int | None = None) -> list[Feat]:
    """Each record's highest figure, or that person's. Whoever reached it first holds it."""
    highest: dict[tuple[str, str], tuple[int, int, int, int]] = {}
    for evening, red, blue, _winner, match, _is_finale in among:
        if not (blue and match in measured and person in (None, red, blue)):
            continue
        game_name, by_record = measured[match]
        for name, (reds, blues) in by_record.items():
            for figure, who, opponent in ((reds, red, blue), (blues, blue, red)):
                if figure > highest.get((game_name, name), (0,))[0] and person in (None, who):
                    highest[game_name, name] = figure, who, opponent, evening
    return [
        Feat(game, record.label, *highest[name, record.name])
        for name, game in catalogue().items()
        for record in game.records
        if (name, record.name) in highest
    ]


def _standing_as_played() -> Matches:
    """A ruling says that the match did not go as it was recorded, so it holds no record."""
    played = results.ended(on_air=False).staged().filter(ruling="")
    return played.exclude(winner="").exclude(ended=Match.SET_ASIDE)
