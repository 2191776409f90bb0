"""Loot: a small whole game in words of its own, and the example for adding one.

Each seat holds 1, 2 and 3. In each of three raids, the scout alone sees a loot card of 4 to 6, and
calls it single or double. Both then throw a card in secret, and the higher one scores the loot.
"""

from dataclasses import dataclass, field, replace

from games.contract import Commentary, Fact, Game, Move, Outcome, Prompt, Rules, reveal
from games.options import Clock
from games.seats import SEATS, Pair, add, both, leader, spend
from games.shuffle import Pool
from games.terms import CardKind, Hand, Terms
from games.words import _

CARDS, LOOT = (1, 2, 3), (4, 5, 6)


@dataclass(frozen=True)
class State:
    throw_ms: int | None
    step: str = "undealt"
    deck: tuple[int, ...] | None = None
    dealt: tuple[int, ...] = ()
    raid: int = 1
    times: int | None = None
    cards: Pair = Pair(CARDS, CARDS)
    thrown: Pair = Pair(None, None)
    hauls: Pair = Pair(0, 0)
    history: tuple[Pair, ...] = ()
    before: "State | None" = field(default=None, compare=False)

    @property
    def scout(self):
        return "red" if self.raid % 2 else "blue"


@dataclass(frozen=True)
class Side:
    cards: tuple[int, ...]
    has_thrown: bool
    thrown: int | None
    haul: int


@dataclass(frozen=True)
class View:
    raid: int
    loot: int | None
    caller: str | None
    times: int | None
    is_scored: bool
    seats: Pair
    history: tuple[Pair, ...]


def wants(state):
    return Pool(tuple(c for c in LOOT if c not in state.dealt)) if state.deck is None else None


def prompt(state):
    if state.step == "undealt":
        return Prompt("betting", state.raid, "deal", cue="deal")
    if state.step == "calling":
        calls = (Move("call", amount=1), Move("call", amount=2))
        return Prompt("betting", state.raid, "call", {state.scout: calls})
    if state.step == "scored":
        return Prompt("result", state.raid, cue="next")
    if both(state.thrown):
        return Prompt("choosing", state.raid, "sealed", cue="reveal")
    waiting = [seat for seat in SEATS if state.thrown[seat] is None]
    moves = {seat: tuple(Move("throw", card=c) for c in state.cards[seat]) for seat in waiting}
    lowest = {seat: throws[0] for seat, throws in moves.items()}
    return Prompt("choosing", state.raid, "throw", moves, lowest, state.throw_ms)


def apply(state, seat, move, by_clock):
    made = [Fact(move.type, {"seat": seat, **move.fields()})]
    if move.type == "call":
        return replace(state, step="throwing", times=move.amount), made
    return replace(state, thrown=state.thrown.put(seat, move.card)), made


def advance(state):
    if state.step == "throwing":
        return score(state)
    if state.step == "scored":
        cleared = {"times": None, "thrown": Pair(None, None)}
        state = replace(state, step="undealt", raid=state.raid + 1, **cleared)
    loot, *deck = state.deck
    dealt = replace(
        state, step="calling", deck=tuple(deck), dealt=(*state.dealt, loot), before=state
    )
    return dealt, [Fact("raid", {"seat": state.scout}), reveal("loot", loot, (state.scout,))]


def score(state):
    winner, loot = leader(state.thrown), state.dealt[-1]
    hauls = add(state.hauls, winner, loot * state.times) if winner else state.hauls
    cards, history = spend(state.cards, state.thrown), (*state.history, hauls)
    shown = [reveal("thrown", state.thrown[seat], seat=seat) for seat in SEATS]
    scored = replace(state, step="scored", cards=cards, hauls=hauls, history=history)
    return scored, [*shown, reveal("loot", loot), Fact("scored", {"seat": winner})]


def outcome(state):
    is_over = len(state.history) == len(CARDS)
    return Outcome(leader(state.hauls) or "draw", "last_raid") if is_over else None


def view(state, role):
    is_scored = state.step == "scored"

    def side(seat):
        thrown = state.thrown[seat] if is_scored or role == seat else None
        return Side(state.cards[seat], state.thrown[seat] is not None, thrown, state.hauls[seat])

    sees_loot = is_scored or (role == state.scout and state.step != "undealt")
    loot = state.dealt[-1] if sees_loot else None
    caller = state.scout if state.step == "calling" else None
    return View(state.raid, loot, caller, state.times, is_scored, Pair.of(side), state.history)


def headline(view, names):
    if view.caller:
        return _("%(name)s is calling", name=names[view.caller])
    return _("The cards are up") if view.is_scored else _("Both are throwing")


def label(view, seat, move):
    if move.type == "call":
        return _("Times %(amount)s", amount=move.amount)
    return _("Card %(card)s", card=move.card)


def tell(fact, names):
    if fact.data["seat"] is None:
        return _("Nobody scores.")
    sentences = {
        "raid": _("%(name)s scouts."),
        "call": _("%(name)s calls times %(amount)s."),
        "throw": _("%(name)s throws the %(card)s."),
        "scored": _("%(name)s scores the loot."),
    }
    return sentences[fact.kind].given(name=names[fact.data["seat"]], **fact.data)


def hand(view, seat):
    side = view.seats[seat]
    return Hand(side.cards, side.thrown, side.has_thrown)


def masked(view, seat):
    if view.is_scored:
        return view
    seats = view.seats.put(seat, replace(view.seats[seat], thrown=None))
    return replace(view, loot=None, seats=seats)


def columns(view):
    played = {f"{seat}_played": side.thrown for seat, side in view.seats.items()}
    return {"turn": view.raid, "prize": view.loot, **played, "times": view.times}


GAME = Game(
    name="loot",
    version=1,
    title=_("Loot"),
    unit=_("Haul"),
    options=(Clock("throw_seconds", _("Seconds to throw"), None),),
    moves={"call": "amount", "throw": "card"},
    rules=Rules(
        start=lambda options: State(options["throw_ms"]),
        wants=wants,
        receive=lambda state, shuffle: replace(state, deck=shuffle.cards),
        prompt=prompt,
        apply=apply,
        advance=advance,
        outcome=outcome,
        view=view,
        void=lambda state: state.before and replace(state.before, deck=None),
        adjust=lambda state, seat, amount: replace(state, hauls=add(state.hauls, seat, amount)),
    ),
    commentary=Commentary(
        heading=lambda view: _("Raid %(raid)s", raid=view.raid),
        turn_name=lambda turn, options: _("Raid %(raid)s", raid=turn),
        headline=headline,
        prompter=headline,
        label=label,
        tell=tell,
        standing=lambda view: Pair.of(lambda seat: view.seats[seat].haul),
        story=lambda view: [Pair(0, 0), *view.history],
    ),
    terms=Terms(
        cards={
            "loot": CardKind(_("Loot"), _("The loot")),
            "thrown": CardKind(_("Thrown"), _("%(name)s's throw")),
        },
        facts={"raid": "deal", "scored": "result"},
        hand=hand,
        masked=masked,
        columns=columns,
        mover_field="caller",
    ),
)
