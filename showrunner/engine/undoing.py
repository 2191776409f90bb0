"""What a void or a take-back would undo, described without any secret."""

from dataclasses import dataclass

from games.seats import Seat
from games.words import Words, _
from showrunner.engine.match import Match, Undo


@dataclass(frozen=True)
class LastTurn:
    name: Words
    is_settled: bool
    is_earlier: bool
    """The present turn is void already, so another void undoes the turn before it."""


@dataclass(frozen=True)
class LastMove:
    seat: Seat
    label: Words
    mark: str
    """Identifies the move within its prompt, so the console can refuse a stale take-back."""


def last_turn(match: Match) -> LastTurn | None:
    before = match.rules.void(match.state)
    if before is None:
        return None
    then, now = match.rules.prompt(before), match.prompt
    # A game may deal straight from the result of the turn before.
    number = then.turn + 1 if then.cue == "next" else then.turn
    is_earlier = number < now.turn
    return LastTurn(
        match.game.commentary.turn_name(number, match.setup.options),
        is_settled=is_earlier or now.phase in ("result", "finished"),
        is_earlier=is_earlier,
    )


def last_move(match: Match) -> LastMove | None:
    if not match.undo:
        return None
    last = match.undo[-1]
    return LastMove(last.seat, _label(match, last), f"{len(match.undo)}.{last.seat}")


def _label(match: Match, last: Undo) -> Words:
    if match.game.moves[last.move] == "card":
        return _("The card that they picked")
    rules, seat = match.rules, last.seat
    present = rules.view(match.state, "house")
    # `Undo` has only the move's type, so find the amount that gives the current public view.
    fitting = [
        move
        for move in rules.prompt(last.state).moves[seat]
        if move.type == last.move
        and rules.view(rules.apply(last.state, seat, move, False)[0], "house") == present
    ]
    if len(fitting) != 1:
        return _("Their last move")
    return match.game.commentary.label(rules.view(last.state, "house"), seat, fitting[0])
