"""Entries as plain sentences. A card is named only if it is public, or if secrets are asked for."""

from collections.abc import Mapping

from games.contract import AnyGame, Data, Fact, Names
from games.seats import SEATS
from games.words import Words, _, joined, signed
from showrunner.engine.chain import Entry

ROLE_NAMES: Mapping[str, Words] = {
    "host": _("the console"),
    "red": _("Red"),
    "blue": _("Blue"),
    "house": _("the house overlay"),
    "broadcast": _("the broadcast overlay"),
    "table": _("the face-off device"),
}

PAUSES: Mapping[str, Words] = {
    "host": _("The host pauses the match."),
    "correction": _("The match is paused after a correction."),
    "overdue": _("The server was away, so the match is paused with the time that it had."),
    "away": _("The match is paused because a seat is away."),
    "idle": _("The match is paused because nobody seems to be playing."),
    "covered": _("The match is paused while a tablet is covered."),
}

_CUES: Mapping[str, Words] = {
    "start": _("The host starts the match."),
    "resume": _("The host resumes the match."),
    "reveal_cards": _("The host cues the reveal."),
    "hold": _("The host holds the result."),
}


def tell(
    entry: Entry, game: AnyGame, names: Names, *, secrets: bool = False, billed_as: str = ""
) -> Words:
    """`billed_as` replaces a tournament match's title, which is recorded in one language."""
    data = entry.data
    told = (
        _cards(entry, names, secrets)
        or _course(entry, game, names, billed_as)
        or _correction(entry, names)
        or game.commentary.tell(Fact(entry.kind, data), names)
        or _("An entry of kind %(kind)s.", kind=entry.kind)
    )
    is_stand_in = entry.actor == "host" and entry.kind in game.moves
    is_timed_out = entry.actor == "clock" and entry.kind in game.moves
    reason = data.get("reason") if entry.actor == "host" else None
    return joined(
        told,
        _("The host entered that move.") if is_stand_in else None,
        _("The clock made that move.") if is_timed_out else None,
        _("Reason: %(reason)s", reason=reason) if reason else None,
    )


def _cards(entry: Entry, names: Names, secrets: bool) -> Words | None:
    data = entry.data
    match entry.kind:
        case "play" if secrets:
            return _("%(name)s locks in the %(card)s.", name=names[data["seat"]], card=data["card"])
        case "play":
            return _("%(name)s locks in a card.", name=names[data["seat"]])
        case "hint":
            name, price = names[data["seat"]], data["price"]
            bought = _("%(name)s buys a hint for %(price)s coins.", name=name, price=price)
            return joined(bought, _("It is the %(card)s.", card=data["card"]) if secrets else None)
        case "reveal":
            return _reveal(data, names, secrets)
        case "shuffle":
            made = _("The deal is fixed.") if data["fixed"] else _("The cards are shuffled.")
            return joined(made, _("Commitment: %(hash)s.", hash=data["commitment"][:16]))
    return None


def face(reveal: Data) -> str:
    """A card's number as it is printed on it, which for one that costs points has a minus."""
    return signed(-reveal["card"] if reveal.get("value", 0) < 0 else reveal["card"])


def _reveal(data: Data, names: Names, secrets: bool) -> Words:
    is_public = "house" in data["to"]
    to = _("everyone") if is_public else _listed(data["to"], names)
    if data["what"] == "prize":
        prize = _("The golden prize") if data.get("golden") else _("The prize")
        value = signed(data.get("value", data["card"]))
        return _(
            "%(prize)s, the %(card)s, worth %(value)s, is shown to %(to)s.",
            prize=prize,
            card=face(data),
            value=value,
            to=to,
        )
    name = names[data["seat"]]
    if data["what"] == "blind":
        what = _("%(name)s's blind card", name=name)
    else:
        what = _("%(name)s's picked card", name=name)
    if is_public or secrets:
        return _("%(what)s, the %(card)s, is shown to %(to)s.", what=what, card=data["card"], to=to)
    return _("%(what)s is shown to %(to)s.", what=what, to=to)


def _listed(roles: list[str], names: Names) -> Words | str:
    first, *rest = roles
    named = dict(names.items()).get(first) or ROLE_NAMES[first]  # type: ignore[call-overload]
    return _("%(one)s and %(two)s", one=named, two=_listed(rest, names)) if rest else named


def _course(entry: Entry, game: AnyGame, names: Names, billed_as: str) -> Words | None:
    data = entry.data
    match entry.kind:
        case "created":
            made = _(
                "%(game)s is set up: %(red)s against %(blue)s.", game=game.title, **vars(names)
            )
            purposes = {"rehearsal": _("It is a rehearsal."), "practice": _("It is practice.")}
            return joined(made, purposes.get(data["purpose"]), _billed(data["billing"], billed_as))
        case "ready":
            return _("%(name)s is ready.", name=names[data["seat"]])
        case "next" if entry.actor in SEATS:
            return _("%(name)s moves on.", name=_listed([entry.actor], names))
        case "next":
            return _("The host moves on.") if entry.actor == "host" else _("The players move on.")
        case "resume" if entry.actor == "system":
            return _("The match goes on.")
        case "pause":
            return PAUSES[data["cause"]]
        case "timeout" if data["seats"]:
            return _("Time runs out for %(who)s.", who=_listed(data["seats"], names))
        case "timeout":
            return _("The result's time is up.")
        case "add_time":
            return _("The host adds %(n)s s to the clock.", n=format(data["ms"] / 1000, "g"))
        case "host_paced":
            return _("The host sets the pace.") if data["on"] else _("The clocks set the pace.")
        case "ended":
            return ending(data["winner"], data["reason"], names)
    return _CUES.get(entry.kind)


def _billed(billing: Data | None, title: str) -> Words | None:
    if not billing:
        return None
    house_rules = _("It is played under house rules.") if billing.get("house_rules") else None
    return joined(_("Tournament: %(title)s.", title=title or billing["title"]), house_rules)


def ending(winner: str | None, reason: str, names: Names) -> Words:
    if winner is None:
        return _("The match ends with no winner.")
    if winner == "draw":
        return _("The match is a draw.")
    name = _listed([winner], names)
    if reason == "forfeit":
        return _("%(name)s wins the match by forfeit.", name=name)
    return _("%(name)s wins the match.", name=name)


def _correction(entry: Entry, names: Names) -> Words | None:
    data = entry.data
    name = names[data["seat"]] if "seat" in data else ""
    match entry.kind:
        case "take_back":
            return _("The host takes back %(name)s's last move.", name=name)
        case "void":
            reopened = _("That reopens the match.") if data["reopens"] else None
            return joined(_("The host voids the turn."), reopened)
        case "adjust":
            amount = f"+{data['amount']}" if data["amount"] > 0 else signed(data["amount"])
            return _(
                "The host adjusts %(name)s by %(amount)s, which makes it %(red)s to %(blue)s.",
                name=name,
                amount=amount,
                **{seat: signed(value) for seat, value in data["standing"].items()},
            )
        case "forfeit":
            return _("The host declares that %(name)s forfeits.", name=name)
        case "abandon":
            return _("The host abandons the match.")
        case "rename":
            return _("The name %(was)s is corrected to %(now)s.", was=data["was"], now=data["name"])
        case "peek":
            return _("The host, standing in for %(name)s, shows what that seat may see.", name=name)
    return None
