"""The one place where a person, a bot or the clock changes a match."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, get_args

from games import catalogue
from games.contract import AnyGame, Data
from games.refusals import Forbidden, Illegal, Malformed, Stale, Unknown
from games.seats import SEATS, Pair
from games.words import _
from showrunner.engine import corrections, fields, pacing, play
from showrunner.engine.action import Action
from showrunner.engine.chain import Entry, Event
from showrunner.engine.match import Command, Match, PauseCause
from showrunner.engine.setup import Setup
from showrunner.engine.step import NewSeed, Step

_READERS: Mapping[str, Callable[[Any, str], Any]] = {
    "seat": fields.read_seat,
    "name": fields.read_name,
    "amount": fields.read_number,
    "card": fields.read_number,
    "ms": fields.read_number,
    "on": fields.read_flag,
    "cause": lambda value, field: fields.read_choice(value, field, get_args(PauseCause)),
    "reason": lambda value, field: fields.read_text(value, field, fields.LONGEST_REASON),
    "event": fields.read_name,
    "about": lambda value, field: dict(value),
}

ACTIONS = {**play.ACTIONS, **pacing.ACTIONS, **corrections.ACTIONS}
"""The commands that every game has. A game's move of the same name cannot be made."""


@cache
def actions(game: AnyGame | None = None) -> Mapping[str, Action]:
    """With `game`'s moves, and with other games' too, which are illegal rather than unknown."""
    moves: dict[str, str | None] = {}
    for each in catalogue().values():
        # Where games disagree on a move's field, only the match's own game can require one.
        moves |= {m: f if moves.get(m, f) == f else None for m, f in each.moves.items()}
    moves |= game.moves if game else {}
    return {move: play.move_action(field) for move, field in moves.items()} | ACTIONS


def is_move(entry: Entry, game: AnyGame) -> bool:
    """A move by the clock is stored under its fact's kind, which need not be the move's name."""
    return entry.kind not in ACTIONS and (entry.kind in game.moves or entry.actor == "clock")


def checked(command: Command, game: AnyGame | None = None) -> Command:
    """`command` with just the arguments that its type takes. A move needs its match's `game`."""
    action = actions(game).get(command.type)
    if action is None:
        raise Unknown(_("There is no such action."))
    given = {"reason": "", **command.args}
    is_others_seat = (
        command.actor in SEATS and given.setdefault("seat", command.actor) != command.actor
    )
    if command.actor not in action.actors or is_others_seat:
        raise Forbidden(_("That is not yours to do."))
    if missing := [field for field in action.fields if field not in given]:
        raise Malformed(_("%(field)s is missing.", field=missing[0]))
    return replace(
        command,
        args={field: _READERS[field](given[field], field) for field in action.fields},
        id=fields.read_token(command.id, "id"),
        prompt=fields.read_token(command.prompt, "prompt"),
    )


def creation(by: str | None, id_: Any = None) -> Command:
    return Command("created", "host", by=by, id=fields.read_token(id_, "id"))


def create(
    match_id: str, setup: Setup, command: Command, now: int, seeds: NewSeed
) -> tuple[Match, list[Event]]:
    state = setup.game.rules.start(setup.options)
    funds = setup.options.get(setup.game.hint_terms.currency, 0)
    match = Match(
        id=match_id,
        setup=setup,
        names=Pair.of(lambda seat: setup.contestants[seat].name),
        state=state,
        prompt=setup.game.rules.prompt(state),
        host_paced=setup.options["host_paced"],
        funds=Pair(funds, funds),
        ready=Pair.of(lambda seat: setup.contestants[seat].bot is not None),
    )
    step = Step(match, command, now, seeds)
    step.acknowledge(match=match_id, **setup.pinned())
    return _finish(step)


def is_repeat(match: Match, command: Command) -> bool:
    """Whether a command with this sender and id has already been carried out."""
    if command.id is None:
        return False
    used_for = match.done.get((command.actor, command.by, command.id))
    if used_for is not None and used_for != _request_of(command):
        raise Illegal(_("That id was already used for another action."))
    return used_for is not None


def decide(match: Match, command: Command, now: int, seeds: NewSeed) -> tuple[Match, list[Event]]:
    """Carry out a checked command, or raise a refusal. A repeat gives no events."""
    if is_repeat(match, command):
        return match, []
    if command.actor == "table" and not match.setup.is_face_off and command.type != "note":
        raise Forbidden(_("This match is not a face-off."))
    if command.prompt not in (None, match.prompt_id):
        raise Stale(_("Too late: the match has moved on."))
    _check_the_time(match, command, command.as_of or now)
    action = actions(match.game)[command.type]
    if obstacle := action.obstacle(match):
        raise Illegal(obstacle)

    step = Step(match, command, now, seeds)
    action.run(step)
    return _finish(step)


def _finish(step: Step) -> tuple[Match, list[Event]]:
    step.settle()
    command = step.command
    if command.id is not None:
        sender = command.actor, command.by, command.id
        step.update(done={**step.match.done, sender: _request_of(command)})
    return step.match, step.events


def _check_the_time(match: Match, command: Command, now: int) -> None:
    """After the deadline only the clock may act, and before the deadline the clock may not."""
    due = pacing.due(match, now)
    if due is None and command.actor == "clock":
        raise Illegal(_("The clock has not run out."))
    if due is not None and command != due:
        raise Stale(_("Too late: the clock has run out."))


def _request_of(command: Command) -> tuple[object, ...]:
    # The server chooses a hint's card, so the card must not make a repeated request differ.
    asked: Data = {"seat": command.args["seat"]} if command.type == "hint" else command.args
    return command.type, asked
