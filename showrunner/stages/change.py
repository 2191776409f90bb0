"""One change to a stage: lock it, read the time, decide, append, commit, announce."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.db import transaction

from games.contract import Data
from games.refusals import Illegal
from games.seats import Pair
from games.words import _
from showrunner import journal
from showrunner.engine import commands, pacing
from showrunner.engine.chain import Event
from showrunner.engine.match import Command, Match, PauseCause
from showrunner.engine.setup import Setup
from showrunner.journal import Damaged, Record
from showrunner.lib import arrivals, db, signals, sql, world
from showrunner.models import Stage
from showrunner.stages import following, listing, outages, seating
from showrunner.stages.moment import Moment, look

_REMEMBERED_NOTES = 100

_featured_on = sql.Prepared(Stage.objects.filter(id=sql.Param("id")).values_list("featured"))


@dataclass(frozen=True)
class Caller:
    role: str
    """A role, `guest` or `system`."""
    by: str | None = None
    """The host's account, a guest's id, or `bot`."""
    device: str | None = None


SYSTEM = Caller("system")


class Change:
    """Fields of `stage` may be set directly, and are saved with the rest.

    Assign a new value to a JSON field: a change made in place is not detected.
    """

    def __init__(self, moment: Moment) -> None:
        self.stage, self.record, self.damage = moment.stage, moment.record, moment.damage
        self.now = world.now()
        self._was = dict(vars(self.stage))
        self._before = Moment(copy(self.stage), self.record)
        self._as_of: int | None = None
        """The time at which to read the clock, while a tap that beat the deadline is waiting."""

    @property
    def match(self) -> Match | None:
        return self.record.match if self.record else None

    @property
    def has_unfinished_match(self) -> bool:
        """A damaged match counts as unfinished until it is set aside."""
        return self.match.outcome is None if self.match else self.damage is not None

    @property
    def moment(self) -> Moment:
        return Moment(self.stage, self.record, self.damage)

    def refuse_if_busy(self) -> None:
        self.moment.refuse_if_damaged()
        if self.has_unfinished_match:
            raise Illegal(_("A match is still on this stage. Finish or abandon it first."))
        if self.stage.has_heats and self.stage.tables.filter(match__ended="").exists():
            raise Illegal(_("A round of heats is still being played."))

    def begin(
        self,
        setup: Setup,
        by: str | None,
        id_: Any = None,
        contestants: Pair[int | None] | None = None,
    ) -> Match:
        """Without the ids of its `contestants`, they are found by the set-up's names."""
        if self.stage.closed:
            raise Illegal(_("This stage is closed."))
        self.refuse_if_busy()
        creation = commands.creation(by, id_)
        match, events = commands.create(world.plain_id(), setup, creation, self.now, world.seed)
        contestants = contestants or seating.identify_both(self.stage, setup)
        listing.add(self.stage.id, match, contestants, self.now)
        self.stage.moved, self.stage.seat_photos = [], listing.photos(listing.row(match.id))
        self.stage.cleared, self.stage.played_for = False, ""
        self._keep(journal.begin(match, events, self.now))
        return match

    def carry_out(self, command: Command, arrived: int | None = None) -> list[Event]:
        """Run a checked command and return its events, which are none for a repeated command.

        `arrived` is when a seat's tap reached the server. A tap that missed the deadline is still
        late if it gets the lock before a tap that did not.
        """
        if self.damage and command.type == "abandon":
            self.set_aside(Caller(command.actor, command.by), reason=command.args["reason"])
            return []
        record = self.moment.require_record()
        before, head = record.match, record.head
        if self._as_of and before.deadline and (arrived or 0) < before.deadline:
            command = replace(command, as_of=self._as_of)
        match, events = commands.decide(before, command, self.now, world.seed)
        if events:
            listing.follow(before, match, self.now)
            try:
                entries = journal.append(journal.match_chain(match.id), head, events, self.now)
            except Damaged:
                # Nothing is stored, but the screens must be redrawn to stop showing the match.
                signals.stage_changed.send(None, stage_id=self.stage.id)
                raise
            self._keep(record.after(match, entries))
        return events

    def do(self, caller: Caller, type_: str, **args: Any) -> None:
        """Check and carry out a command that the server issues itself."""
        self.carry_out(commands.checked(Command(type_, caller.role, args, caller.by)))

    def note(self, caller: Caller, event: str, about: Data, id_: Any = None) -> bool:
        """Record what is done to the stage. False if this `id_` was already recorded.

        During a match the note goes in that match's chain. At other times it goes in the stage's
        own chain, so that the last match's receipt does not change.
        """
        note = _note(caller, event, about, id_)
        if self.match and self.has_unfinished_match:
            return bool(self.carry_out(note))
        if self.match and commands.is_repeat(self.match, note):
            return False
        return self._note_in_own_trail(note)

    def set_aside(self, caller: Caller, match_id: str | None = None, reason: str = "") -> None:
        """Give up a damaged match, by default the latest. Its own chain is not touched."""
        row = listing.find(self.stage.id, match_id or self.stage.match_id)
        if row.is_set_aside:
            return
        is_latest = row.id == self.stage.match_id
        damage = (self.damage if is_latest else None) or journal.damage_to(row.id)
        if damage is None:
            raise Illegal(_("That match's record is sound, so it cannot be set aside."))
        was = {name: getattr(row, name) for name in ("red", "blue", "ended", "winner")}
        about = {"match": row.id, **was, "entry": damage.seq, "reason": reason}
        self._note_in_own_trail(_note(caller, "set_aside", about))
        listing.set_aside(row, self.now)
        if is_latest:
            stage, self.record, self.damage = self.stage, None, None
            stage.length, stage.head, stage.deadline, stage.bot_due = 0, "", None, None
            stage.question = ""

    def clear(self) -> None:
        """Take a finished match, and any replay, off the screens."""
        self.stage.cleared, self.stage.replay = True, None

    def feature(self, table: Moment | None) -> None:
        """Show that table's match on the overlay, the console and the guests' phones."""
        stage, record = self.stage, table.record if table else None
        if table and record:
            journal.remember(record)
            where = {"stage": table.stage.id, "match": record.match.id}
            stage.featured = {**where, **vars(record.head), "photos": table.stage.seat_photos}
        else:
            stage.featured = None
        stage.question = _open_question(record.match if record else self.match)

    def touch(self) -> None:
        """Have the screens drawn again, though no field of the stage has changed."""
        self.stage.version = self._was["version"] + 1

    def cut_off(self, role: str) -> None:
        """Close this role's sockets before they get another frame. Valid clients reconnect."""
        self.stage.epochs = {**self.stage.epochs, role: self.stage.epochs.get(role, 0) + 1}

    def pause(self, cause: PauseCause) -> None:
        if self.match and self.match.is_running:
            self.do(SYSTEM, "pause", cause=cause)

    def resume_if_uncovered(self) -> None:
        is_covered = self.stage.covered or self.is_timing_a_covered_seat
        if self.match and self.match.pause == "covered" and not is_covered:
            self.do(SYSTEM, "resume")
            self.pause_if_away(self.stage.away)

    def pause_if_away(self, away: list[str]) -> None:
        if self.match and self.stage.pause_when_away:
            setup = self.match.setup
            people = [seat for seat, each in setup.contestants.items() if not each.bot]
            if set(away).intersection(["table"] if setup.is_face_off else people):
                self.pause("away")

    def expire(self) -> bool:
        """Apply a time-out that is due, or pause the clock if there has been an outage."""
        match = self.match
        if match is None or match.clock is None or match.deadline is None:
            return False
        due, stopped = pacing.due(match, self.now), outages.stopped(match.clock, self.now)
        arrived = arrivals.earliest(self.stage.id)
        if (due or stopped) and arrived and arrived < match.deadline:
            self._as_of = min(arrived, stopped or arrived)
            return False
        if stopped:
            self.interrupt(stopped)
            return True
        return bool(due and self.carry_out(due))

    def interrupt(self, began: int) -> None:
        """Stop a running clock where it stood when an outage began."""
        match = self.match
        if match and match.clock and match.is_running:
            self._as_of = min(match.clock.last_with_time_left(began), self.now)
            self.pause("overdue")
            self._as_of = None

    @property
    def is_timing_a_covered_seat(self) -> bool:
        """Whether the clock would move for somebody whose new device is still covered."""
        match = self.match
        if not (self.stage.moved and match and match.clock):
            return False
        people = [s for s in match.prompt.on_timeout if not match.setup.contestants[s].bot]
        return any(("table" if match.setup.is_face_off else s) in self.stage.moved for s in people)

    def save(self) -> None:
        if not self._changed():
            return
        if self.is_timing_a_covered_seat:
            self.pause("covered")
        if self._was["replay"] or self.stage.replay:
            self._follow_the_replay()
        if "lesson" in (self._was["slate"], self.stage.slate):
            self._follow_the_lesson()
        if self.stage.audience_code:
            was = self._before
            following.follow(was.stage, was.shown_match, self.stage, self.moment.shown_match)
        self.touch()
        sql.update(Stage, {"id": self.stage.id}, self._changed())
        transaction.on_commit(partial(_announce, self.moment))
        if self.stage.parent_id:
            self._save_where_featured(self.stage.parent_id)

    def _follow_the_replay(self) -> None:
        """A reel gives way to live play. However it ends, a result that it held runs again."""
        stage, match = self.stage, self.match
        if stage.replay_due and _position(self._before) != _position(self.moment):
            stage.replay = None
        if stage.replay is None:
            stage.replay_due = None
        held, holds = ((each or {}).get("holds") for each in (self._was["replay"], stage.replay))
        if match and match.held and not match.outcome and match.prompt_id == held != holds:
            self.do(SYSTEM, "end_hold")

    def _follow_the_lesson(self) -> None:
        """It gives way to a match. While it is on air, its question is the guests' only one."""
        stage, match = self.stage, self.moment.shown_match
        if stage.slate == "lesson" and match and match.started and not match.outcome:
            stage.slate = ""
        is_on_air = stage.slate == "lesson"
        stage.question = stage.slate_data["question"] if is_on_air else _open_question(match)

    def _save_where_featured(self, parent_id: str) -> None:
        """In this transaction, so that no guest can answer after the reveal.

        So a table is always locked before its parent.
        """
        ((featured,),) = _featured_on(id=parent_id)
        if self._is_named_in(featured):
            change = Change(look(parent_id, lock=True))
            if self._is_named_in(change.stage.featured):
                change.feature(self.moment)
                change.save()

    def _is_named_in(self, featured: Data | None) -> bool:
        return featured is not None and featured["stage"] == self.stage.id

    def _note_in_own_trail(self, note: Command) -> bool:
        chain = journal.stage_chain(self.stage.id)
        sender = {"by": note.by, "id": note.id, "match": self.stage.match_id}
        for entry in journal.latest(chain, _REMEMBERED_NOTES) if note.id else ():
            if entry.actor == note.actor and sender.items() <= entry.data.items():
                if entry.data != {**note.args, **sender}:
                    raise Illegal(_("That id was already used for another action."))
                return False
        noted = Event(note.actor, "note", {**note.args, **sender})
        journal.append(chain, journal.head_of(chain), [noted], self.now)
        self.touch()
        return True

    def _changed(self) -> dict[str, Any]:
        return {name: now for name, now in vars(self.stage).items() if now != self._was.get(name)}

    def _keep(self, record: Record) -> None:
        stage, match = self.stage, record.match
        self.record = record
        stage.match_id, stage.length, stage.head = match.id, record.head.length, record.head.hash
        stage.deadline, stage.bot_due = match.deadline, match.bot_due
        if not (stage.featured and match.outcome):
            stage.featured, stage.question = None, _open_question(match)


@contextmanager
def changing(stage_id: str) -> Iterator[Change]:
    """Lock the stage. The change is committed on leaving the block, or rolled back on an error.

    A time-out that is due is applied first, in a transaction of its own, so that it is kept
    even if the change is refused.
    """
    while True:
        with db.writing():
            change = Change(look(stage_id, lock=True))
            has_expired = change.expire()
            if not has_expired:
                yield change
            change.save()
        if not has_expired:
            return


def expire(stage_id: str) -> None:
    """Apply the stage's time-out if one is due. An early, late or repeated call is harmless."""
    with suppress(Damaged), db.writing():
        change = Change(look(stage_id, lock=True))
        change.expire()
        change.save()


def interrupt(stage_id: str, began: int) -> None:
    """Pause the stage's clock for an outage that began at that time."""
    with db.writing():
        change = Change(look(stage_id, lock=True))
        change.interrupt(began)
        change.save()


def resume_after_outage(stage_id: str) -> None:
    """Resume a match that an outage paused. A pause with any other cause stays."""
    record = look(stage_id).record
    if record and record.match.pause == "overdue":
        with changing(stage_id) as change:
            if change.match and change.match.pause == "overdue" and not change.stage.covered:
                change.do(SYSTEM, "resume")


def _position(moment: Moment) -> object:
    match = moment.shown_match
    return match and (match.id, match.state, match.outcome)


def _open_question(match: Match | None) -> str:
    return match.open_question.id if match and match.open_question else ""


def _note(caller: Caller, event: str, about: Data, id_: Any = None) -> Command:
    args = {"event": event, "about": about}
    return commands.checked(Command("note", caller.role, args, caller.by, caller.device, id_))


def _announce(moment: Moment) -> None:
    if moment.record:
        journal.remember(moment.record)
    signals.stage_changed.send(None, stage_id=moment.stage.id, moment=moment)
