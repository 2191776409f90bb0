"""`submit`, which carries out every action from a tap, the API, a bot or the host."""

import logging
from dataclasses import dataclass, field, replace
from itertools import takewhile

from games import catalogue
from games.contract import Data
from games.refusals import Forbidden, Illegal, Unknown
from games.words import _
from showrunner.audience.view import AudienceView
from showrunner.engine import commands, fields, play
from showrunner.engine.match import Command
from showrunner.lib import world
from showrunner.stages import actions, contestants, renaming, solvers
from showrunner.stages.action import read_seconds
from showrunner.stages.change import Caller, Change, changing
from showrunner.stages.creating import rematch
from showrunner.stages.moment import Moment, look
from showrunner.stages.screens import screen_for

_INTERNAL_ACTIONS = ("timeout", "note", "away", "back", "end_hold")
_TAKEN_ELSEWHERE = ("predict", "go", "step_back", "cue")
"""From those who may send them. A game written for 1.0.0 may have a move of such a name."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Answer:
    moment: Moment
    shown: list[Data] = field(default_factory=list)
    """The cards that a `peek` shows. They are in this answer, and in no frame."""


def submit(
    stage_id: str, caller: Caller, type_: str, args: Data, arrived: int | None = None
) -> Answer:
    """Carry out an action and commit it, or raise a refusal and change nothing.

    `arrived` is when its request reached the server.
    """
    if type_ in _INTERNAL_ACTIONS and caller.role != "system":
        raise Unknown(_("There is no such action."))
    if type_ in actions.ACTIONS:
        return _stage_action(stage_id, caller, type_, args)
    if type_ in _TAKEN_ELSEWHERE and type_ not in commands.actions():
        raise Forbidden(_("That is not yours to do."))
    if type_ == "rematch":
        _require(caller.role == "host")
        return Answer(rematch(stage_id, caller, args.get("id")))
    if type_ == "set_aside":
        _require(caller.role == "host")
        return _set_aside(stage_id, caller, args)

    asked = _command(caller, type_, args)
    # What is wrong in every game is refused without waiting for the stage's lock.
    command = commands.checked(asked)
    if type_ == "rename":
        renaming.rename(stage_id, caller, command, args)
        return Answer(look(stage_id))
    if type_ == "hint":
        # A hint that is ready only after the deadline could not be used, and is not charged for.
        asked, arrived = _with_hint(stage_id, command), world.now()
    with changing(stage_id) as change:
        command = commands.checked(asked, change.match.game if change.match else None)
        if type_ == "take_back":
            _refuse_after_the_split(change, command)
        events = change.carry_out(command, None if caller.role == "host" else arrived)
        if events and type_ in ("start", "reveal_cards"):
            change.stage.slate, change.stage.replay = "", None
        if events and type_ == "void":
            # That may have reopened a match in which a name has been corrected since.
            contestants.catch_up(change, caller)
        if events:
            actions.keep_cover(change, caller, type_)
    return Answer(change.moment, _shown(change, command) if type_ == "peek" else [])


def log_unplayable_moves() -> None:
    """A server action keeps its name, so that one game's move cannot break it for the others."""
    taken = {*commands.ACTIONS, *actions.ACTIONS, "rematch", "set_aside", "stand_in"}
    for game in catalogue().values():
        for move in sorted(taken & game.moves.keys()):
            logger.error("No seat can make %s's move %r: it is a server action.", game.name, move)


def _refuse_after_the_split(change: Change, take_back: Command) -> None:
    """The contestant would pick again knowing how the room has answered."""
    match = change.match
    is_new = match and match.undo and not commands.is_repeat(match, take_back)
    watched_on = change.stage.parent or change.stage
    if is_new and AudienceView(watched_on, screen_for(change.moment, "house").match).has_split:
        raise Illegal(_("The room's answers have been shown. Void the turn instead."))


def _shown(change: Change, peek: Command) -> list[Data]:
    """Read from the journal, so that a retried peek cannot reveal newer cards."""
    assert change.record
    recent, sender = change.record.recent, (peek.by, peek.id)
    for at, entry in reversed(list(enumerate(recent, 1))):
        if entry.kind == "peek" and (entry.data.get("by"), entry.data.get("id")) == sender:
            return [each.data for each in takewhile(lambda e: e.kind == "reveal", recent[at:])]
    return []


def _stage_action(stage_id: str, caller: Caller, type_: str, args: Data) -> Answer:
    """Stage actions ignore `prompt`, so that Blank is never refused as stale."""
    action = actions.ACTIONS[type_]
    _require(caller.role in action.roles)
    about = action.read({**args, "role": caller.role} if type_ == "uncover" else args)
    noted = {name: value for name, value in about.items() if name not in action.unnoted}
    with changing(stage_id) as change:
        if action.is_needed(change, about) and change.note(caller, type_, noted, args.get("id")):
            action.run(change, about)
    return Answer(change.moment)


def _set_aside(stage_id: str, caller: Caller, args: Data) -> Answer:
    match_id = fields.read_name(args["match"], "match") if "match" in args else None
    reason = fields.read_text(args.get("reason", ""), "reason", fields.LONGEST_REASON)
    with changing(stage_id) as change:
        change.set_aside(caller, match_id, reason)
    return Answer(change.moment)


def _command(caller: Caller, type_: str, args: Data) -> Command:
    """The engine's command for a request: defaults filled in, and seconds as milliseconds."""
    moves = tuple(name for name in commands.actions() if name not in commands.ACTIONS)
    is_host = caller.role == "host"
    if type_ == "stand_in":
        _require(is_host)
        type_ = fields.read_choice(args.get("move"), "move", moves)
    elif type_ in moves:
        # A host must use `stand_in` to move for a seat.
        _require(not is_host)

    match type_:
        case "pause":
            args = {**args, "cause": "host"}
        case "add_time" if is_host:
            args = {**args, "ms": read_seconds(args, 10)}
        case "host_paced":
            args = {"on": True, **args}
        case "hint":
            args = {**args, "card": 0}
    sender = caller.by, caller.device, args.get("id"), args.get("prompt")
    return Command(type_, caller.role, args, *sender)


def _with_hint(stage_id: str, command: Command) -> Command:
    """Work the hint out before the stage is locked, so that no tap or clock waits for it."""
    moment, seat = look(stage_id), command.args["seat"]
    match = moment.require_record().match
    if commands.is_repeat(match, command):
        return command
    if obstacle := play.ACTIONS["hint"].obstacle(match) or play.unless_hint_is_due(match, seat):
        raise Illegal(obstacle)
    card = solvers.hint(moment.stage, match, seat)
    # The hint is for this decision, even if the sender named none.
    return replace(
        command, args={"seat": seat, "card": card}, prompt=command.prompt or match.prompt_id
    )


def _require(is_allowed: bool) -> None:
    if not is_allowed:
        raise Forbidden(_("That is not yours to do."))
