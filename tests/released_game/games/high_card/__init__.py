"""High Card: the smallest whole game, and the example for adding one.

Each seat holds 1, 2 and 3. A prize of 1 to 3 is turned up, both pick a card in secret, and the
higher card scores the prize. After three turns the higher score wins.
"""

from dataclasses import dataclass, field, replace

from games.contract import Commentary, Fact, Game, Move, Outcome, Prompt, Rules, reveal
from games.options import Clock
from games.seats import SEATS, Pair, add, both, leader, spend
from games.shuffle import Pool
from games.words import _

CARDS = (1, 2, 3)


@dataclass(frozen=True)
class State:
    pick_ms: int | None
    step: str = "undealt"
    turn: int = 1
    deck: tuple[int, ...] | None = None
    used: tuple[int, ...] = ()
    hands: Pair = Pair(CARDS, CARDS)
    picked: Pair = Pair(None, None)
    history: tuple[Pair, ...] = ()
    scores: Pair = Pair(0, 0)
    before: "State | None" = field(default=None, compare=False)


@dataclass(frozen=True)
class Side:
    hand: tuple[int, ...]
    locked: bool
    played: int | None
    score: int


@dataclass(frozen=True)
class View:
    turn: int
    prize: int | None
    is_settled: bool
    seats: Pair
    history: tuple[Pair, ...]


def wants(state):
    return Pool(tuple(c for c in CARDS if c not in state.used)) if state.deck is None else None


def prompt(state):
    if state.step == "undealt":
        return Prompt("choosing", state.turn, "deal", cue="deal")
    if state.step == "result":
        return Prompt("result", state.turn, cue="next")
    if both(state.picked):
        return Prompt("choosing", state.turn, "sealed", cue="reveal")
    waiting = [seat for seat in SEATS if state.picked[seat] is None]
    moves = {seat: tuple(Move("play", card=c) for c in state.hands[seat]) for seat in waiting}
    lowest = {seat: plays[0] for seat, plays in moves.items()}
    return Prompt("choosing", state.turn, "pick", moves, lowest, state.pick_ms)


def apply(state, seat, move, by_clock):
    picked = state.picked.put(seat, move.card)
    return replace(state, picked=picked), [Fact("play", {"seat": seat, "card": move.card})]


def advance(state):
    if state.step == "choosing":
        return settle(state)
    if state.step == "result":
        state = replace(state, step="undealt", turn=state.turn + 1, picked=Pair(None, None))
    prize, *deck = state.deck
    dealt = replace(
        state, step="choosing", deck=tuple(deck), used=(*state.used, prize), before=state
    )
    return dealt, [reveal("prize", prize)]


def settle(state):
    winner = leader(state.picked)
    scores = add(state.scores, winner, state.used[-1]) if winner else state.scores
    hands, history = spend(state.hands, state.picked), (*state.history, scores)
    shown = [reveal("played", state.picked[seat], seat=seat) for seat in SEATS]
    settled = replace(state, step="result", hands=hands, scores=scores, history=history)
    return settled, [*shown, Fact("result", {"winner": winner})]


def outcome(state):
    is_over = len(state.history) == len(CARDS)
    return Outcome(leader(state.scores) or "draw", "last_turn") if is_over else None


def view(state, role):
    def side(seat):
        played = state.picked[seat] if state.step == "result" or role == seat else None
        return Side(state.hands[seat], state.picked[seat] is not None, played, state.scores[seat])

    prize = None if state.step == "undealt" else state.used[-1]
    return View(state.turn, prize, state.step == "result", Pair.of(side), state.history)


def headline(view, names):
    return _("The cards are up") if view.is_settled else _("Both are choosing a card")


def tell(fact, names):
    if winner := fact.data.get("winner"):
        return _("%(name)s scores the prize.", name=names[winner])
    return _("Nobody scores.")


GAME = Game(
    name="high-card",
    version=1,
    title=_("High Card"),
    unit=_("Points"),
    options=(Clock("pick_seconds", _("Seconds to pick a card"), None),),
    moves={"play": "card"},
    rules=Rules(
        start=lambda options: State(options["pick_ms"]),
        wants=wants,
        receive=lambda state, shuffle: replace(state, deck=shuffle.cards),
        prompt=prompt,
        apply=apply,
        advance=advance,
        outcome=outcome,
        view=view,
        void=lambda state: state.before and replace(state.before, deck=None),
        adjust=lambda state, seat, amount: replace(state, scores=add(state.scores, seat, amount)),
    ),
    commentary=Commentary(
        heading=lambda view: _("Turn %(turn)s", turn=view.turn),
        turn_name=lambda turn, options: _("Turn %(turn)s", turn=turn),
        headline=headline,
        prompter=headline,
        label=lambda view, seat, move: _("Card %(card)s", card=move.card),
        tell=tell,
        standing=lambda view: Pair.of(lambda seat: view.seats[seat].score),
        story=lambda view: [Pair(0, 0), *view.history],
    ),
)
