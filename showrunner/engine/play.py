"""What the seats do: get ready, move, ask for a hint."""

from games.contract import Move
from games.refusals import Illegal
from games.seats import Seat, add, other
from games.words import Words, _
from showrunner.engine.action import HOST, PLAYERS, Action, unless_in_lobby, unless_running
from showrunner.engine.match import Match
from showrunner.engine.step import Step


def _ready(step: Step) -> None:
    seat = step.command.args["seat"]
    if step.match.ready[seat]:
        raise Illegal(_("You have already said that you are ready."))
    step.acknowledge()
    step.update(ready=step.match.ready.put(seat, True))


def _move(step: Step) -> None:
    match, command = step.match, step.command
    seat = command.args["seat"]
    move = Move(command.type, command.args.get("amount"), command.args.get("card"))
    offered = match.prompt.moves.get(seat, ())
    if match.setup.contestants[seat].bot and command.by != "bot":
        raise Illegal(_("A bot plays this seat."))
    if not offered:
        raise Illegal(_("It is not your move."))
    if move not in offered:
        raise Illegal(_("That move is not allowed now."))
    step.move(seat, move)


def move_action(field: str | None) -> Action:
    """A game's move. The host may make one, standing in for a seat."""
    return Action(PLAYERS | HOST, unless_running, _move, ("seat", field) if field else ("seat",))


def unless_hint_is_due(match: Match, seat: Seat) -> Words | None:
    contestants, terms = match.setup.contestants, match.game.hint_terms
    if match.setup.billing:
        return _("There are no hints in a tournament.")
    if match.game.hint is None:
        return _("This game has no hints.")
    if contestants[seat].bot or not contestants[other(seat)].bot:
        return _("Hints exist only against a bot.")
    if seat not in match.prompt.moves:
        return terms.too_late
    if match.hints[seat] is not None:
        return terms.already_given
    return terms.too_dear.given(n=terms.price) if match.funds[seat] < terms.price else None


def _hint(step: Step) -> None:
    match, seat, card = step.match, step.command.args["seat"], step.command.args["card"]
    if obstacle := unless_hint_is_due(match, seat):
        raise Illegal(obstacle)
    terms = match.game.hint_terms
    funds = add(match.funds, seat, -terms.price)
    step.acknowledge(price=terms.price, **{terms.currency: funds[seat]})
    step.update(funds=funds, hints=match.hints.put(seat, card))


ACTIONS = {
    "ready": Action(PLAYERS, unless_in_lobby, _ready, ("seat",)),
    "hint": Action(PLAYERS, unless_running, _hint, ("seat", "card")),
}
