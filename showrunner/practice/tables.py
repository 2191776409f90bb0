"""Giving out practice tables, and taking them back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import get_language, gettext

from games.refusals import Forbidden, Illegal, Unknown
from games.words import _
from showrunner import stages
from showrunner.engine.setup import Setup, read_game, read_setup
from showrunner.lib import db, world
from showrunner.lib.i18n import say
from showrunner.practice.models import Door, Table
from showrunner.stages import bots, pairing

GUESTS_AT_ONCE = 12
GUESTS_AN_ADDRESS = 3
IDLE_MINUTES = 3
"""After this long without a move, a guest's table may be given to a new guest if none is free."""

_DEMONSTRATION_RESULT_SECONDS = 7
_PRACTICE_HOST = stages.Caller("host", by="practice")


@dataclass(frozen=True)
class Guest:
    id: str
    address: str
    key: str
    """From the link that they came by."""


def against_the_bot(game: Any, level: Any) -> Setup:
    seats = {"red": {"name": gettext("Player")}, "blue": bots.seat(level or "")}
    return read_setup({"game": game, **seats, "practice": True})


def between_bots(game: Any) -> Setup:
    # Nobody is there to tap Next.
    chosen, longest = read_game(game), _DEMONSTRATION_RESULT_SECONDS
    clocks = (option for option in chosen.options if option.name == chosen.terms.result_clock)
    brisk = {clock.name: min(clock.default or longest, longest) for clock in clocks}
    seats = {"red": bots.seat("normal"), "blue": bots.seat("hard")}
    return read_setup({"game": game, **seats, "options": brisk, "practice": True})


def seat_host(name: str, setup: Setup, browser: str) -> pairing.Pairing:
    with _locked():
        return _seat(_hosts_table(f"play {name}"), setup, browser)


def seat_guest(guest: Guest, setup: Setup, browser: str) -> pairing.Pairing:
    with _locked():
        check_key(guest.key)
        table = _in_use().filter(holder=f"guest {guest.id}").first() or _table_for(guest)
        return _seat(table, setup, browser)


def demonstrate(name: str, setup: Setup) -> str:
    """Start a match between bots for this host, and return the key of its overlay."""
    with _locked():
        table = _hosts_table(f"watch {name}")
        _abandon(table)
        _deal(table, setup, heard_on="house")
        return table.stage.accesses.get(role="house").key


def resume_or_rematch(stage_id: str) -> None:
    """A practice table has no host, so its player resumes a match and calls the rematch."""
    with _locked():
        table = _in_use().filter(stage_id=stage_id).first()
        match = stages.screen_for(stages.look(stage_id), "house").match
        if table is None or match is None:
            raise Forbidden(_("That is not yours to do."))
        if match.ended:
            stages.rematch(stage_id, _PRACTICE_HOST)
            _start(table)
        elif match.pause:
            stages.submit(stage_id, _PRACTICE_HOST, "resume", {})


def guests_key() -> str:
    """Empty while practice is closed to guests."""
    return Door.objects.values_list("key", flat=True).first() or ""


def check_key(key: str) -> None:
    if not key or not Door.objects.filter(key=key).exists():
        raise Unknown(_("Practice is closed, or this link has been replaced. Ask the host."))


def guests() -> QuerySet[Table]:
    return _in_use().filter(is_guests=True)


def open_to_guests() -> None:
    with _locked() as door:
        door.key = door.key or world.key()
        door.save()


def close_to_guests() -> None:
    """Their matches end, and their link never works again."""
    with _locked() as door:
        door.key = ""
        door.save()
        for table in guests():
            _take_back(table)


def clear() -> None:
    """End all practice: the guests', and the hosts' own."""
    with _locked():
        close_to_guests()
        for table in _in_use():
            _take_back(table)


@contextmanager
def _locked() -> Iterator[Door]:
    """So that two guests never get one table, and none is seated while practice closes."""
    with db.writing():
        yield Door.objects.select_for_update().get_or_create(id=1)[0]


def _in_use() -> QuerySet[Table]:
    return Table.objects.filter(stage__closed=False).exclude(holder="")


def _hosts_table(holder: str) -> Table:
    return _in_use().filter(holder=holder).first() or _take_free(holder, is_guests=False)


def _table_for(guest: Guest) -> Table:
    if not _make_room(guests().filter(address=guest.address), GUESTS_AN_ADDRESS):
        raise Illegal(
            _("Too many people are practising from your address. Try again in a few minutes.")
        )
    if not _make_room(guests(), GUESTS_AT_ONCE):
        raise Illegal(_("Every practice table is taken. Try again in a few minutes."))
    return _take_free(f"guest {guest.id}", is_guests=True, address=guest.address)


def _make_room(tables: QuerySet[Table], most: int) -> bool:
    """Whether there is room for one more, if need be by taking back the idlest table."""
    if len(tables) < most:
        return True
    idlest = min(tables, key=_last_played)
    if is_idle := world.now() - _last_played(idlest) >= IDLE_MINUTES * 60_000:
        _take_back(idlest)
    return is_idle


def _last_played(table: Table) -> int:
    recent = stages.screen_for(stages.look(table.stage_id), "host").recent
    return max([table.dealt_at, *(entry.at_ms for entry in recent if entry.actor == "red")])


def _take_free(holder: str, is_guests: bool, address: str = "") -> Table:
    """A guest never gets a stage that was a host's, since others may have its overlay's link."""
    table = Table.objects.filter(holder="", is_guests=is_guests, stage__closed=False).first()
    if table is None:
        stage = stages.create_stage(gettext("Practice"), _PRACTICE_HOST, for_guest=True)
        table = Table(stage=stage, is_guests=is_guests)
    table.holder, table.address = holder, address
    return table


def _seat(table: Table, setup: Setup, browser: str) -> pairing.Pairing:
    _abandon(table)
    # Pair between matches: a seat that is paired in mid-match starts covered.
    with stages.changing(table.stage_id) as change:
        seat = pairing.pair(change, "red", browser)
    _deal(table, setup, heard_on="red")
    return seat


def _deal(table: Table, setup: Setup, heard_on: str) -> None:
    with stages.changing(table.stage_id) as change:
        change.stage.language = get_language() or change.stage.language
        change.stage.title, change.stage.sound_screen = say(setup.game.title), heard_on
        change.begin(setup, _PRACTICE_HOST.by)
    _start(table)


def _start(table: Table) -> None:
    stages.submit(table.stage_id, _PRACTICE_HOST, "start", {})
    table.dealt_at = world.now()
    table.save()


def _abandon(table: Table) -> None:
    with stages.changing(table.stage_id) as change:
        is_playing = change.has_unfinished_match
    if is_playing:
        stages.submit(table.stage_id, _PRACTICE_HOST, "abandon", {})


def _take_back(table: Table) -> None:
    _abandon(table)
    with stages.changing(table.stage_id) as change:
        pairing.sign_out(change, "red")
    table.holder = table.address = ""
    table.save()
