"""`Screen`: a stage and its match, reduced to what one role may know."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from games.contract import Odds
from games.seats import Pair, Role
from games.story import Retold
from games.words import Words
from showrunner import journal, models
from showrunner.audience.view import AudienceView
from showrunner.engine import reels
from showrunner.engine.chain import Entry
from showrunner.engine.view import MatchView, view
from showrunner.lib import signals
from showrunner.lib.i18n import in_sentences
from showrunner.models import Stage, upload_url
from showrunner.stages import lessons, listing
from showrunner.stages.moment import Moment
from showrunner.stages.pairing import PAIRED_ROLES

_OVERLAYS = ("house", "broadcast")


@dataclass(frozen=True)
class Screen:
    role: Role
    stage: Stage
    match: MatchView | None = None
    receipt: str | None = None
    odds: Odds | None = None
    odds_story: dict[int, Odds] = field(default_factory=dict)
    """By turn."""
    recent: tuple[Entry, ...] = ()
    """For the host's live trail. They hold secret cards, which `trail.tell` leaves out."""
    damage: Words | None = None
    """For the host: what is wrong with the stage's match. Other screens stand by."""

    @property
    def cover(self) -> str | None:
        """Why a tablet shows no cards just now."""
        if self.role not in PAIRED_ROLES:
            return None
        if self.match and not self.match.plays_here:
            # An unused tablet stays paired, and would show its seat's secrets to anyone near it.
            return "idle"
        return "host" if self.stage.covered else "moved" if self.role in self.stage.moved else None

    @cached_property
    def audience(self) -> AudienceView:
        return AudienceView(self.stage, self.lesson.match if self.lesson else self.match)

    @cached_property
    def lesson(self) -> lessons.LessonView | None:
        return None if self.role in PAIRED_ROLES else lessons.on_air(self.stage)

    @property
    def insert(self) -> MatchView | None:
        """What an overlay or a guest's phone shows on the table in place of the match."""
        if self.role not in _OVERLAYS:
            return None
        return self.lesson.match if self.lesson else self.replay

    @cached_property
    def retold(self) -> Retold[Any] | None:
        """The shot of a reel that is on air. It is made from public views alone."""
        shown = self.stage.replay
        if not shown or "settled" not in shown or self.role in PAIRED_ROLES:
            return None
        then, settled = (_replayed(shown["match"], shown[at], "house") for at in ("seq", "settled"))
        if then is None or settled is None:
            return None
        names = in_sentences(self._replays_row.names)
        return reels.retell(then.game, then.table, settled.table, names)

    @cached_property
    def replay(self) -> MatchView | None:
        """What an overlay shows instead of the match, as its own role saw it then."""
        shown = self.stage.replay
        if not shown or self.role not in _OVERLAYS:
            return None
        match = _replayed(shown["match"], shown["seq"], "house" if self.retold else self.role)
        if match and self.retold:
            match = replace(match, table=self.retold.view, pause=None)
        return match and (as_it_stands if match.ended else named)(match, self._replays_row)

    @property
    def photos(self) -> Pair[str | None]:
        files = self.stage.featured["photos"] if self.stage.featured else self.stage.seat_photos
        files = listing.photos(self._replays_row) if self.replay else files
        files = {} if self.lesson else files
        return Pair.of(lambda seat: upload_url(files.get(seat)))

    @cached_property
    def _replays_row(self) -> models.Match:
        assert self.stage.replay
        return listing.row(self.stage.replay["match"])


def screen_for(moment: Moment, role: Role, *, even_if_cleared: bool = False) -> Screen:
    if moment.stage.featured and role not in PAIRED_ROLES and moment.featured:
        return _featuring(moment.featured, role)
    record = moment.record
    if record is None or (moment.stage.cleared and record.match.outcome and not even_if_cleared):
        damage = moment.damage.message if moment.damage and role == "host" else None
        return Screen(role, moment.stage, damage=damage)
    match = view(record.match, role)
    if match.ended:
        match = as_it_stands(match, moment.listed)
    if match.can.get("take_back") and AudienceView(moment.stage, match).has_split:
        match = _without("take_back", match)
    odds, odds_story = _odds(moment.stage, match) if role == "broadcast" else (None, {})
    return Screen(
        role,
        moment.stage,
        match,
        receipt=record.head.hash if match.ended else None,
        odds=odds,
        odds_story=odds_story,
        recent=record.recent if role == "host" else (),
    )


def _featuring(featured: Moment, role: Role) -> Screen:
    """Only to watch: the table's own desk has the host's keys."""
    record = featured.require_record()
    match = replace(view(record.match, role), legal=())
    return Screen(
        role,
        featured.stage,
        as_it_stands(match, featured.listed) if match.ended else match,
        receipt=record.head.hash if match.ended else None,
        recent=record.recent if role == "host" else (),
    )


def as_it_stands(ended: MatchView, listed: models.Match) -> MatchView:
    """An ended match with today's names and any ruling, neither of which its chain has."""
    match = named(ended, listed)
    if listed.ruling:
        match = replace(match, ruling=listed.ruling, winner=listed.winning_seat)
    return _without("void", match) if listed.sealed else match


def _without(type_: str, match: MatchView) -> MatchView:
    return replace(match, legal=tuple(each for each in match.legal if each["type"] != type_))


def named(match: MatchView, listed: models.Match) -> MatchView:
    return replace(match, seats=Pair.of(lambda s: replace(match.seats[s], name=listed.names[s])))


def has_odds(match: MatchView) -> bool:
    return match.game.odds is not None and match.phase == "choosing" and match.cue != "deal"


def _odds(stage: Stage, match: MatchView) -> tuple[Odds | None, dict[int, Odds]]:
    """The stored odds, now and by turn. Missing odds are requested, and never waited for."""
    if match.game.odds is None:
        return None, {}
    rows = models.Odds.objects.filter(match_id=match.id, turn__lte=match.turn).order_by("id")
    found = list(rows.values_list("prompt", "turn", "red", "exact"))
    story = {turn: Odds(red, exact) for _, turn, red, exact in found}
    if not has_odds(match):
        return None, story
    now = next(
        (Odds(red, exact) for prompt, _, red, exact in found if prompt == match.prompt), None
    )
    if now is None:
        signals.odds_wanted.send(None, stage_id=stage.id, prompt=match.prompt)
    return now, story


@lru_cache(maxsize=8)
def _replayed(match_id: str, seq: int, role: Role) -> MatchView | None:
    try:
        return view(journal.match_at(match_id, seq), role)
    except journal.Damaged:
        return None
