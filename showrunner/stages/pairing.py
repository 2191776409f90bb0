"""Giving a seat to a device, and taking keys and links away again."""

from dataclasses import dataclass

from django.db.models import Q

from games.refusals import Unknown
from games.seats import ROLES
from games.words import _
from showrunner import journal
from showrunner.audience import guests
from showrunner.audience.models import Guest
from showrunner.engine.chain import digest, is_note, timestamp
from showrunner.engine.clock import to_ms
from showrunner.lib import sql, world
from showrunner.models import Access, Match, Stage
from showrunner.stages.change import Caller, Change, changing

KEYED_ROLES = tuple(role for role in ROLES if role != "host")
PAIRED_ROLES = ("red", "blue", "table")
CODE_LENGTH = 6
CODE_LASTS_MS = 10 * 60 * 1000
_NOTES_BETWEEN_MATCHES = 100


@dataclass(frozen=True)
class Pairing:
    stage_id: str
    role: str
    cookie: str


def by_link(link: str) -> Access:
    access = Access.objects.select_related("stage").filter(link=link).first() if link else None
    if access is None:
        raise Unknown(_("This link has been used or replaced. Ask the host for a new one."))
    return access


def by_code(typed: str) -> Access:
    code = "".join(c for c in typed.lower() if c.isascii() and c.isalnum())
    access = (
        Access.objects.filter(code=code, code_expires__gt=world.now()).first() if code else None
    )
    if access is None:
        raise Unknown(_("That code is wrong or has run out. Ask the host for a new one."))
    return access


def take_seat(link: str, browser: str) -> Pairing:
    """Pair a device, which uses the link up and signs out whichever device had the seat."""
    with changing(by_link(link).stage_id) as change:
        # Read again under the lock: of two devices with one link, only the first gets the seat.
        return pair(change, by_link(link).role, browser)


def pair(change: Change, role: str, browser: str) -> Pairing:
    cookie = world.key()
    label = f"{browser} {digest(cookie)[:4]}"
    _set(change, role, link="", code="", device=digest(cookie), device_label=label, guest_key="")
    change.cut_off(role)
    if change.match and change.match.started and change.has_unfinished_match:
        change.stage.moved = sorted({*change.stage.moved, role})
    change.note(Caller(role, device=label), "paired", {"role": role})
    return Pairing(change.stage.id, role, cookie)


def seat_guest(change: Change, role: str, guest: Guest) -> None:
    """Give the seat to a guest's phone, which goes to it by itself. Any other device loses it."""
    label = f"{guest.device or 'API'} {guest.key[:4]}"
    device = {"device": guest.key, "device_label": label, "guest_key": world.key()}
    if change.stage.parent_id:  # a key from a table's desk must not play the next guest's match
        device["key"] = world.key()
    _set(change, role, link="", code="", **device)
    change.stage.moved = [each for each in change.stage.moved if each != role]
    change.cut_off(role)
    change.note(Caller(role, device=label), "paired", {"role": role})


def follow_phone(old_key: str, guest: Guest) -> None:
    """Move any seat that a guest has to their new phone."""
    for seat in Access.objects.filter(device=old_key).exclude(guest_key=""):
        with changing(seat.stage_id) as change:
            if Access.objects.filter(id=seat.id, device=old_key).exists():
                seat_guest(change, seat.role, guest)


def unseat_guest(change: Change, guest: Guest) -> None:
    """From this stage. The heats' upkeep sees to their tables."""
    for seat in Access.objects.filter(stage=change.stage, device=guest.key):
        sign_out(change, seat.role)


def guests_seats(stage: Stage, **among: str) -> dict[str, Access]:
    """By `Guest.key`: the seats that the stage's guests have in unfinished matches."""
    if not stage.has_heats:
        return {}
    here = Stage.objects.filter(Q(id=stage.id) | Q(parent=stage), match__ended="")
    seats = Access.objects.filter(stage__in=here, **among).exclude(guest_key="")
    return {each.device: each for each in seats}


def invite(change: Change, role: str) -> None:
    """A new link and short code. The seat's device stays paired until either is used."""
    code = world.plain_id(CODE_LENGTH)
    _set(change, role, link=world.key(), code=code, code_expires=change.now + CODE_LASTS_MS)


def sign_out(change: Change, role: str) -> None:
    _set(change, role, device="", device_label="", guest_key="")
    change.stage.moved = [each for each in change.stage.moved if each != role]
    change.cut_off(role)


def vacate(change: Change) -> None:
    """Contestants who played the stage's last match on their own phones lose their seats."""
    if (match_id := change.stage.match_id) and _was_on_own_phones(change, match_id):
        newcomers = _paired_since_the_end(change, match_id)
        for role in PAIRED_ROLES:
            if role not in newcomers:
                sign_out(change, role)
                invite(change, role)


def _was_on_own_phones(change: Change, match_id: str) -> bool:
    if change.match:
        return bool((change.match.setup.billing or {}).get("own_phones"))
    # The match is damaged. A phone that kept its seat would show the next contestant's cards.
    return Match.objects.filter(id=match_id, booking__own_phones=True).exists()


def _paired_since_the_end(change: Change, match_id: str) -> set[str]:
    """The roles that were paired for the next match, with a code made after this match ended."""
    listed = Match.objects.get(id=match_id)
    # After a draw, a newly paired device may belong to one of the same two contestants.
    if listed.ended_at is None or listed.winner == "draw":
        return set()
    ended = timestamp(to_ms(listed.ended_at))
    notes = journal.latest(journal.stage_chain(change.stage.id), _NOTES_BETWEEN_MATCHES)
    invited, paired = set(), set()
    for note in filter(is_note, reversed(notes)):
        event, role = note.data["event"], note.data["about"].get("role")
        if note.data.get("match") != match_id or note.at < ended:
            continue
        if event in ("invite", "renew"):
            invited.add(role)
        elif event == "paired" and role in invited:
            paired.add(role)
    return paired


def renew(change: Change, role: str) -> None:
    """Replace the role's key and link, cancel its code, and sign out its device."""
    link = world.key() if role in PAIRED_ROLES else ""
    _set(change, role, key=world.key(), link=link, code="")
    sign_out(change, role)
    if role == "house" and change.stage.audience_code:
        # The house overlay shows this code, and a guest sees what that overlay does.
        change.stage.audience_code = guests.new_code()


def _set(change: Change, role: str, **fields: object) -> None:
    sql.update(Access, {"stage_id": change.stage.id, "role": role}, fields)
